pragma ComponentBehavior: Bound

import QtQuick
import Cere.Controls
import Cere.Desk

Card {
    id: root

    required property FilesView view

    title: qsTr("Files and folders")
    iconName: "folder"
    note: root.view.missing
    error: root.view.error

    Row {
        spacing: Theme.spaceS
        enabled: root.view.missing === ""

        Field {
            id: path

            objectName: "openPath"
            width: root.innerWidth - opener.width - Theme.spaceS
            placeholderText: qsTr("~/path/to/open")
            Accessible.name: qsTr("File or folder to open")
            onAccepted: root.view.open(text)
        }
        Button {
            id: opener

            enabled: path.length > 0
            text: qsTr("Open")
            onClicked: root.view.open(path.text)
        }
    }
    Flow {
        width: root.innerWidth
        spacing: Theme.spaceS - 2
        enabled: root.view.missing === ""

        Repeater {
            model: root.view.places

            Chip {
                required property var modelData

                text: modelData.name
                Accessible.checkable: false
                onClicked: root.view.open(modelData.path)
            }
        }
    }
}
