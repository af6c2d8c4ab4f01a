pragma ComponentBehavior: Bound

import QtQuick
import Cere.Controls
import Cere.Desk

Column {
    id: root

    required property ScriptEditor view

    spacing: Theme.spaceM

    Caption {
        width: root.width
        text: qsTr("A script is a program with fixed arguments, run without a shell. Models can ask to run one, and cannot change it. If its files are edited, no grant covers it until you save it again.")
        wrapMode: Text.Wrap
    }
    Repeater {
        model: root.view.scripts

        ItemRow {
            id: row

            required property string name
            required property string command
            required property bool reviewed

            width: root.width
            enabled: !root.view.editing
            text: row.name
            note: row.command

            Badge {
                visible: !row.reviewed
                text: qsTr("Changed")
                tone: Theme.warning
            }
            IconButton {
                iconName: "edit"
                text: qsTr("Edit %1").arg(row.name)
                onClicked: root.view.edit(row.name)
            }
            IconButton {
                iconName: "trash"
                text: qsTr("Remove %1").arg(row.name)
                onClicked: root.view.remove(row.name)
            }
        }
    }
    Lazy {
        width: root.width
        visible: root.view.editing
        component: root.view.editing ? form : null
    }
    Banner {
        width: root.width
        text: root.view.error
    }
    Button {
        visible: !root.view.editing
        iconName: "plus"
        text: qsTr("Add a script")
        onClicked: root.view.edit("")
    }

    Component {
        id: form

        ScriptForm {
            view: root.view
        }
    }
}
