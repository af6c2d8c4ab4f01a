pragma ComponentBehavior: Bound

import QtQuick
import Cere.Controls
import Cere.Memory

// Shows what forgetting would remove, and asks.
Column {
    id: root

    required property MemoryView view

    spacing: Theme.spaceS
    Component.onCompleted: cancel.forceActiveFocus()

    Label {
        width: root.width
        text: root.view.question
        font: Theme.headingFont
        wrapMode: Text.Wrap
    }
    Label {
        width: root.width
        text: qsTr("This text is also taken out of your conversations. What an agent has saved in its own history, exports and backups are not reached.")
        color: Theme.textMuted
        wrapMode: Text.Wrap
    }
    Row {
        topPadding: Theme.spaceXs
        bottomPadding: Theme.spaceS
        spacing: Theme.spaceS

        Button {
            objectName: "confirmForget"
            text: qsTr("Forget")
            iconName: "trash"
            ink: Theme.danger
            onClicked: root.view.answer(true)
        }
        Button {
            id: cancel

            text: qsTr("Cancel")
            onClicked: root.view.answer(false)
        }
    }
    Repeater {
        model: root.view.doomed

        RecordCard {
            width: root.width
            view: root.view
            actions: false
        }
    }
}
