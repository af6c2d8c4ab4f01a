pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Layouts
import Cere.Controls
import Cere.Chat
import Cere.Settings
import Cere.Workspace

// The open page of a window, under anything that is wrong with the broker.
ColumnLayout {
    id: root

    required property CereWindow host
    required property bool roomy
    // The workspace shows the list beside the chat.
    readonly property int page: root.roomy && root.host.navigation.page === Navigation.Conversations ? Navigation.Chat : root.host.navigation.page

    function takeFocus(): void {
        if (root.page === Navigation.Chat)
            chatPage.takeFocus();
        else
            otherPage.forceActiveFocus();
    }

    spacing: 0
    onPageChanged: Qt.callLater(root.takeFocus)

    Banner {
        objectName: "trouble"
        text: root.host.link.trouble
        tone: Theme.warning
        actionText: root.host.link.canStart ? qsTr("Start") : ""
        Layout.fillWidth: true
        Layout.margins: Theme.spaceM
        Layout.bottomMargin: 0
        onTriggered: root.host.link.start()
    }
    ChatPage {
        id: chatPage

        visible: root.page === Navigation.Chat
        chat: root.host.chat
        prompt: root.host.prompt
        providers: root.host.providers
        roomy: root.roomy
        Layout.fillWidth: true
        Layout.fillHeight: true
    }
    Loader {
        id: otherPage

        visible: active
        active: root.page !== Navigation.Chat
        sourceComponent: root.page === Navigation.Settings ? settingsPage : listPage
        Layout.fillWidth: true
        Layout.fillHeight: true
    }

    Component {
        id: settingsPage

        SettingsPage {
            form: root.host.form
            providers: root.host.providers
            roomy: root.roomy
        }
    }
    Component {
        id: listPage

        ConversationList {
            focus: true
            topMargin: Theme.spaceS
            bottomMargin: Theme.spaceM
            conversations: root.host.conversations
            openId: root.host.chat.conversationId
            onChosen: conversationId => root.host.chat.open(conversationId)
        }
    }
}
