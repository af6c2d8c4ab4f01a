import QtQuick
import Cere.Controls
import Cere.Permissions

Card {
    id: root

    required property PermissionCenter view

    title: qsTr("Conversation")
    iconName: "chat"
    error: root.view.errors.conversation ?? ""

    Picker {
        objectName: "permissionSubject"
        width: root.innerWidth
        enabled: root.view.conversationId !== ""
        options: root.view.conversationOptions
        value: root.view.conversationId
        label: root.view.title
        Accessible.name: qsTr("Conversation")
        onPicked: value => root.view.conversationId = value
    }
    Caption {
        width: root.innerWidth
        visible: text !== ""
        text: root.view.providerState
        wrapMode: Text.Wrap
        bottomPadding: Theme.spaceXs
    }
    Flow {
        width: root.innerWidth
        spacing: Theme.spaceS

        Button {
            objectName: "pauseActions"
            primary: root.view.paused
            iconName: root.view.paused ? "play" : "pause"
            text: root.view.paused ? qsTr("Resume Cere actions") : qsTr("Pause Cere actions")
            onClicked: root.view.setPaused(!root.view.paused)
        }
        Button {
            objectName: "stopProvider"
            enabled: root.view.conversationId !== ""
            iconName: "stop"
            text: qsTr("Stop provider")
            onClicked: root.view.stopProvider()
        }
    }
    Caption {
        width: root.innerWidth
        text: root.view.outcomes.conversation || qsTr("Pause blocks Cere's tools in every conversation. Stop ends this one's own work.")
        wrapMode: Text.Wrap
    }
}
