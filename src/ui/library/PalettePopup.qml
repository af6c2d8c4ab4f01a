pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Templates as T
import Cere.Controls
import Cere.Library

Floater {
    id: root

    required property CommandPalette commands

    parent: T.Overlay.overlay
    x: Math.round((parent.width - width) / 2)
    y: Math.max(Theme.spaceM, Math.round(parent.height * 0.1))
    width: Math.min(Theme.readingWidth * 0.82, parent.width - 2 * Theme.spaceM)
    height: Math.min(Theme.controlHeight * 15, parent.height - y - Theme.spaceM)
    onAboutToShow: root.commands.open()
    onClosed: root.commands.close()

    contentItem: Lazy {
        focus: true
        component: root.visible ? content : null
    }
    background: Rectangle {
        radius: Theme.radiusPanel - Theme.spaceXs
        color: Theme.surface
        border.color: Theme.outline
    }

    Connections {
        function onChosen(): void {
            root.close();
        }

        target: root.commands
    }
    Component {
        id: content

        Item {
            Accessible.role: Accessible.Dialog
            Accessible.name: qsTr("Search")

            SearchField {
                id: query

                objectName: "palette"
                x: Theme.spaceXs
                width: parent.width - 2 * x
                height: Theme.controlHeightLarge + Theme.spaceM
                focus: true
                font: Theme.messageFont
                placeholderText: qsTr("Search conversations, settings and actions")
                background: null
                onTextChanged: {
                    root.commands.search(query.text);
                    results.currentIndex = 0;
                    results.moved = false;
                }
                onAccepted: root.commands.choose(Math.max(0, results.currentIndex))
                Keys.onDownPressed: results.step(1)
                Keys.onUpPressed: results.step(-1)
                Keys.onPressed: event => {
                    event.accepted = event.key === Qt.Key_D && event.modifiers === Qt.ControlModifier;
                    if (event.accepted)
                        root.commands.toggleFavourite(results.currentIndex);
                }
            }
            Divider {
                y: query.height
                width: parent.width
            }
            ListView {
                id: results

                // Until the user moves, the first row stays chosen while results arrive.
                property bool moved: false

                function step(rows: int): void {
                    results.moved = true;
                    results.currentIndex = (results.currentIndex + rows + results.count) % Math.max(1, results.count);
                }

                anchors.fill: parent
                anchors.margins: Theme.spaceS
                anchors.topMargin: query.height + Theme.spaceS
                anchors.bottomMargin: keys.height + Theme.spaceXs
                clip: true
                pixelAligned: true
                highlightMoveDuration: 0
                boundsBehavior: Flickable.StopAtBounds
                model: root.commands.rows
                onCurrentIndexChanged: {
                    if (!results.moved && results.currentIndex !== 0 && results.count > 0)
                        results.currentIndex = 0;
                }
                Accessible.role: Accessible.List
                Accessible.name: qsTr("Results")
                T.ScrollBar.vertical: ScrollBar {}

                delegate: Column {
                    id: result

                    required property int index
                    required property string entryId
                    required property string title
                    required property string subtitle
                    required property string iconName
                    required property string heading
                    required property bool favourite
                    readonly property bool isMessage: result.entryId.startsWith("message:")

                    Caption {
                        visible: text !== ""
                        text: result.heading
                        font: Theme.captionStrongFont
                        leftPadding: Theme.spaceM
                        topPadding: result.index > 0 ? Theme.spaceM : Theme.spaceXs
                        bottomPadding: Theme.spaceXs
                    }
                    ListEntry {
                        id: entry

                        objectName: "entry:" + result.entryId
                        width: results.width
                        rightPadding: Theme.controlHeightLarge
                        focusPolicy: Qt.NoFocus
                        iconName: result.iconName
                        text: result.title
                        note: result.isMessage ? result.subtitle : ""
                        hint: result.isMessage ? "" : result.subtitle
                        current: result.ListView.isCurrentItem
                        onClicked: root.commands.choose(result.index)

                        IconButton {
                            x: entry.width - width - Theme.spaceS
                            anchors.verticalCenter: parent.verticalCenter
                            visible: result.favourite || ((entry.current || entry.hovered) && result.iconName !== "search")
                            small: true
                            focusPolicy: Qt.NoFocus
                            highlighted: result.favourite
                            iconName: "star"
                            text: result.favourite ? qsTr("Remove from favourites") : qsTr("Add to favourites")
                            onClicked: root.commands.toggleFavourite(result.index)
                        }
                    }
                }
            }
            EmptyState {
                anchors.centerIn: results
                width: results.width
                visible: results.count === 0 && !root.commands.searching
                iconName: "search"
                text: qsTr("Nothing matches")
            }
            Divider {
                y: keys.y
                width: parent.width
            }
            Caption {
                id: keys

                anchors.bottom: parent.bottom
                width: parent.width
                height: Theme.controlHeight
                leftPadding: Theme.spaceL
                verticalAlignment: Text.AlignVCenter
                text: qsTr("↑↓ Choose     Enter Open     Ctrl+D Favourite     Esc Close")
            }
        }
    }
}
