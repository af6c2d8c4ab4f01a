pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Templates as T
import Cere.Controls
import Cere.Chat

// Picks a file by typing, by the arrow keys or by clicks.
Item {
    id: root

    required property string startFolder
    signal picked(string path)

    implicitHeight: Theme.controlHeight * 12
    Component.onCompleted: picker.path = root.startFolder

    FilePicker {
        id: picker

        onPicked: path => root.picked(path)
        onEntriesChanged: entries.currentIndex = 0
    }
    IconButton {
        id: up

        iconName: "up"
        text: qsTr("The folder above")
        onClicked: picker.goUp()
    }
    Field {
        id: path

        objectName: "filePath"
        x: up.width + Theme.spaceS
        width: root.width - x
        focus: true
        text: picker.path
        Accessible.name: qsTr("Path of the file")
        onTextEdited: picker.path = path.text
        onAccepted: picker.choose(entries.currentIndex)
        Keys.onDownPressed: entries.incrementCurrentIndex()
        Keys.onUpPressed: event => event.modifiers & Qt.AltModifier ? picker.goUp() : entries.decrementCurrentIndex()
    }
    ListView {
        id: entries

        anchors.fill: parent
        anchors.topMargin: path.height + Theme.spaceS
        clip: true
        highlightMoveDuration: 0
        boundsBehavior: Flickable.StopAtBounds
        model: picker.entries
        Accessible.role: Accessible.List
        Accessible.name: qsTr("Files")
        T.ScrollBar.vertical: ScrollBar {}

        delegate: ListEntry {
            required property int index
            required property var modelData

            width: entries.width
            focusPolicy: Qt.NoFocus
            iconName: modelData.isFolder ? "folder" : "file"
            text: modelData.name
            hint: modelData.size
            current: ListView.isCurrentItem
            onClicked: picker.choose(index)
        }
    }
    EmptyState {
        anchors.centerIn: entries
        width: root.width
        visible: entries.count === 0
        iconName: "folder"
        text: qsTr("Nothing here matches")
    }
}
