pragma ComponentBehavior: Bound

import QtQuick
import Cere.Controls
import Cere.Desk

Column {
    id: root

    required property ScriptEditor view

    spacing: Theme.spaceM
    Component.onCompleted: name.forceActiveFocus()

    Divider {
        width: root.width
    }
    LabelledField {
        id: name

        width: root.width
        label: qsTr("Name")
        text: root.view.name
        placeholder: qsTr("Run the tests")
        onEdited: typed => root.view.name = typed
    }
    LabelledField {
        width: root.width
        label: qsTr("Program")
        text: root.view.program
        placeholder: qsTr("~/bin/check, or a name such as make")
        onEdited: typed => root.view.program = typed
    }
    Repeater {
        model: root.view.arguments

        Row {
            id: argument

            required property int index
            required property string value

            spacing: Theme.spaceXs

            LabelledField {
                width: root.width - remover.width - argument.spacing
                label: qsTr("Argument %1").arg(argument.index + 1)
                text: argument.value
                placeholder: qsTr("Exactly as typed, without quotes")
                onEdited: typed => root.view.setArgument(argument.index, typed)
            }
            IconButton {
                id: remover

                anchors.bottom: parent.bottom
                iconName: "close"
                text: qsTr("Remove argument %1").arg(argument.index + 1)
                onClicked: root.view.removeArgument(argument.index)
            }
        }
    }
    Button {
        flat: true
        ink: Theme.accent
        iconName: "plus"
        text: qsTr("Add an argument")
        onClicked: root.view.addArgument()
    }
    Row {
        spacing: Theme.spaceS

        LabelledField {
            width: root.width - limit.width - Theme.spaceS
            label: qsTr("Folder")
            text: root.view.folder
            placeholder: qsTr("The caller's project, or home")
            onEdited: typed => root.view.folder = typed
        }
        LabelledField {
            id: limit

            width: Theme.controlHeight * 3
            label: qsTr("Time limit")
            text: root.view.limit
            placeholder: qsTr("1m")
            onEdited: typed => root.view.limit = typed
        }
    }
    Row {
        spacing: Theme.spaceS

        Button {
            primary: true
            text: qsTr("Save script")
            onClicked: root.view.save()
        }
        Button {
            flat: true
            text: qsTr("Cancel")
            onClicked: root.view.cancel()
        }
    }
}
