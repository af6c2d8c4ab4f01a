pragma ComponentBehavior: Bound

import QtQuick
import Cere.Controls
import Cere.Workflows

Column {
    id: root

    required property BackupView view
    property string removing

    spacing: Theme.spaceS

    Label {
        text: qsTr("Backup and restore")
    }
    Remark {
        width: root.width
        text: qsTr("One file with your conversations, memory, notes and capsules. It holds no keys, settings or grants.")
    }
    Field {
        id: file

        objectName: "backupFile"
        width: root.width
        text: root.view.suggestedFile
        Accessible.name: qsTr("Backup file")
        onTextEdited: root.view.dropPreview()
    }
    Row {
        spacing: Theme.spaceS

        Toggle {
            id: conversations

            on: true
            Accessible.name: qsTr("Include conversations")
            onClicked: conversations.on = !conversations.on
        }
        Label {
            anchors.verticalCenter: conversations.verticalCenter
            text: qsTr("Include conversations")
        }
    }
    Row {
        enabled: !root.view.busy && file.length > 0
        spacing: Theme.spaceS

        Button {
            text: qsTr("Back up")
            onClicked: root.view.create(file.text, conversations.on)
        }
        Button {
            text: qsTr("Restore…")
            onClicked: root.view.previewRestore(file.text)
        }
    }
    Review {
        width: root.width
        text: root.view.preview
        actionText: qsTr("Restore and restart")
        onAccepted: root.view.restore()
        onRejected: root.view.dropPreview()
    }
    Remark {
        width: root.width
        text: root.view.remark
    }
    Banner {
        width: root.width
        text: root.view.error
    }
    Repeater {
        model: root.view.kept

        ItemRow {
            id: row

            required property var modelData

            width: root.width
            text: qsTr("Kept profile %1").arg(row.modelData.name)
            note: row.modelData.summary

            IconButton {
                objectName: "removeKept"
                small: true
                iconName: "trash"
                text: qsTr("Remove %1").arg(row.modelData.name)
                onClicked: root.removing = row.modelData.name
            }
        }
    }
    Review {
        width: root.width
        text: root.removing === "" ? "" : qsTr("The profile %1 and its conversations will be deleted for good.").arg(root.removing)
        actionText: qsTr("Delete the profile")
        onRejected: root.removing = ""
        onAccepted: {
            root.view.removeKept(root.removing);
            root.removing = "";
        }
    }
}
