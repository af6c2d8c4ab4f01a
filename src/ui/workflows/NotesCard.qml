pragma ComponentBehavior: Bound

import QtQuick
import Cere.Controls
import Cere.Workflows

Card {
    id: root

    required property NotesView view

    title: qsTr("Notes and tasks")
    iconName: "list"
    error: root.view.error

    Editor {
        objectName: "noteText"
        width: root.innerWidth
        text: root.view.text
        placeholderText: qsTr("Write something down")
        onTextChanged: root.view.text = text
    }
    Flow {
        width: root.innerWidth
        visible: root.view.text !== "" || root.view.editing
        enabled: !root.view.busy
        spacing: Theme.spaceS

        Button {
            primary: true
            visible: root.view.editing
            text: qsTr("Save")
            onClicked: root.view.save()
        }
        Button {
            text: root.view.editing ? qsTr("Save as a new task") : qsTr("Add task")
            onClicked: root.view.add(true)
        }
        Button {
            text: root.view.editing ? qsTr("Save as a new note") : qsTr("Add note")
            onClicked: root.view.add(false)
        }
        Button {
            flat: true
            text: qsTr("Discard")
            onClicked: root.view.edit({})
        }
    }
    Button {
        flat: true
        visible: root.view.canUndo
        enabled: !root.view.busy
        iconName: "refresh"
        text: qsTr("Undo the deletion")
        onClicked: root.view.undoRemoval()
    }
    Repeater {
        model: root.view.notes

        ItemRow {
            id: row

            required property var modelData

            width: root.innerWidth
            text: row.modelData.text.split("\n")[0]
            note: row.modelData.text.slice(row.text.length).trim()
            wraps: true
            opacity: row.modelData.done ? 0.6 : 1

            Chip {
                visible: row.modelData.task
                on: row.modelData.done
                text: on ? qsTr("Done") : qsTr("To do")
                onClicked: root.view.setDone(row.modelData.id, !on)
            }
            IconButton {
                small: true
                enabled: root.view.text === ""
                iconName: "edit"
                text: qsTr("Edit")
                onClicked: root.view.edit(row.modelData)
            }
            IconButton {
                small: true
                iconName: "trash"
                text: qsTr("Delete")
                onClicked: root.view.remove(row.modelData)
            }
        }
    }
}
