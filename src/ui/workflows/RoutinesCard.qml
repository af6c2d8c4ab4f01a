pragma ComponentBehavior: Bound

import QtQuick
import Cere.Controls
import Cere.Workflows

Card {
    id: root

    required property RoutinesView view
    property bool writing: false

    function write(title: string, lines: string): void {
        name.text = title;
        steps.text = lines;
        root.writing = true;
        name.forceActiveFocus();
    }

    title: qsTr("Routines")
    iconName: "bolt"
    note: qsTr("Desktop steps that run together, after you have read them.")
    error: root.view.error

    Connections {
        function onSaved(): void {
            root.writing = false;
        }

        target: root.view
    }
    Repeater {
        model: root.view.routines

        ItemRow {
            id: row

            required property var modelData

            width: root.innerWidth
            text: row.modelData.name
            note: row.modelData.steps.join(" · ")

            IconButton {
                small: true
                iconName: "play"
                text: qsTr("Run %1…").arg(row.text)
                onClicked: root.view.review(row.text)
            }
            IconButton {
                small: true
                iconName: "edit"
                text: qsTr("Edit %1").arg(row.text)
                onClicked: root.write(row.text, row.modelData.steps.join("\n"))
            }
            IconButton {
                small: true
                iconName: "trash"
                text: qsTr("Delete %1").arg(row.text)
                onClicked: root.view.remove(row.text)
            }
        }
    }
    Review {
        width: root.innerWidth
        text: root.view.preview
        actionText: qsTr("Run these steps")
        onAccepted: root.view.run()
        onRejected: root.view.review("")
    }
    Remark {
        width: root.innerWidth
        text: root.view.remark
    }
    Field {
        id: name

        width: root.innerWidth
        visible: root.writing
        maximumLength: 80
        placeholderText: qsTr("Name")
        Accessible.name: qsTr("Routine name")
    }
    Editor {
        id: steps

        width: root.innerWidth
        visible: root.writing
        placeholderText: qsTr("Steps, one to a line")
    }
    Remark {
        width: root.innerWidth
        text: root.writing ? qsTr("app Firefox · open ~/code · workspace 2 · timer 25m Focus · profile focus · script NAME") : ""
    }
    Flow {
        width: root.innerWidth
        spacing: Theme.spaceS

        Button {
            primary: root.writing
            text: root.writing ? qsTr("Save routine") : qsTr("New routine")
            onClicked: root.writing ? root.view.save(name.text, steps.text) : root.write("", "")
        }
        Button {
            flat: true
            visible: root.writing
            text: qsTr("Cancel")
            onClicked: root.writing = false
        }
        Button {
            visible: root.view.canUndo && !root.view.busy
            text: qsTr("Undo its timers")
            onClicked: root.view.undo()
        }
    }
}
