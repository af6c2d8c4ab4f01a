pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import Cere.Controls
import Cere.Link
import Cere.Settings

FocusScope {
    id: root

    required property SettingsForm form
    required property ProviderStore providers
    required property bool roomy
    readonly property bool hasRail: root.width >= Theme.readingWidth * 0.9
    readonly property bool searching: search.text.trim() !== ""

    function go(key: string): void {
        search.clear();
        root.form.reveal(key);
    }

    focus: true
    Component.onCompleted: root.providers.checkUnready()

    SearchField {
        id: search

        objectName: "findSetting"
        x: Theme.spaceL
        y: root.hasRail ? Theme.spaceL : Theme.spaceM
        width: root.hasRail ? Theme.controlHeight * 6.5 : root.width - 2 * Theme.spaceL
        focus: true
        placeholderText: qsTr("Find a setting")
        onTextChanged: {
            root.form.search(search.text);
            matches.currentIndex = 0;
        }
        onAccepted: (matches.currentItem as ListEntry)?.clicked()
        Keys.onDownPressed: matches.incrementCurrentIndex()
        Keys.onUpPressed: matches.decrementCurrentIndex()
    }
    CategoryList {
        id: categories

        x: search.x
        y: search.y + search.height + (root.hasRail ? Theme.spaceM : Theme.spaceS)
        width: search.width
        height: root.hasRail ? root.height - y - Theme.spaceS : Theme.controlHeight
        orientation: root.hasRail ? ListView.Vertical : ListView.Horizontal
        form: root.form
        onChosen: search.clear()
    }
    Scroller {
        id: page

        objectName: "settingsPage"
        x: root.hasRail ? search.x + search.width + Theme.spaceS : 0
        y: root.hasRail ? 0 : categories.y + categories.height + Theme.spaceXs
        width: root.width - x
        height: root.height - y
        visible: !root.searching
        spacing: Theme.spaceXl

        Connections {
            function onCategoryChanged(): void {
                page.contentY = 0;
            }

            target: root.form
        }
        Repeater {
            model: root.form.sections

            SettingsSection {
                form: root.form
                providers: root.providers
                scroller: page
                roomy: root.roomy
                Layout.fillWidth: true
            }
        }
    }
    ListView {
        id: matches

        anchors.fill: page
        anchors.margins: Theme.spaceM
        visible: root.searching
        clip: true
        highlightMoveDuration: 0
        boundsBehavior: Flickable.StopAtBounds
        model: root.form.matches
        T.ScrollBar.vertical: ScrollBar {}

        delegate: ListEntry {
            required property string key
            required property string label
            required property string place

            width: matches.width
            text: label
            note: place
            current: ListView.isCurrentItem
            onClicked: root.go(key)
        }
    }
    EmptyState {
        anchors.centerIn: page
        width: page.width - 2 * Theme.spaceXl
        visible: root.searching && matches.count === 0
        iconName: "search"
        text: qsTr("No setting matches")
    }
}
