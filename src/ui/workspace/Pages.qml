pragma ComponentBehavior: Bound

import QtQuick
import Cere.Controls
import Cere.Chat
import Cere.Library
import Cere.Settings
import Cere.Workspace

// The open page of a window, under anything that is wrong with the broker.
Item {
    id: root

    required property CereWindow host
    required property bool roomy
    // The workspace shows the list beside the chat, and a hidden window keeps no other page.
    readonly property string page: !root.host.visible || (root.roomy && root.host.navigation.page === "conversations") ? "chat" : root.host.navigation.page
    readonly property var feature: root.host.extensions.page(root.page)
    readonly property bool watched: root.host.visible && root.host.active && root.page === "chat"

    function takeFocus(): void {
        if (root.page === "chat")
            chatPage.takeFocus();
        else
            otherPage.focus = true;
    }

    onPageChanged: afterPageChange.start()
    onWatchedChanged: root.host.chat.setWatched(root, root.watched)

    Timer {
        id: afterPageChange

        interval: 0
        onTriggered: root.takeFocus()
    }
    Column {
        id: bars

        x: Theme.spaceM
        y: Theme.spaceM
        width: root.width - 2 * Theme.spaceM
        spacing: Theme.spaceS

        Banner {
            objectName: "trouble"
            width: bars.width
            text: root.host.link.trouble
            tone: Theme.warning
            actionText: root.host.link.remedy
            onTriggered: root.host.link.applyRemedy()
        }
        Repeater {
            model: root.host.extensions.windowBars

            Lazy {
                required property Mount modelData

                width: bars.width
                mount: modelData
                roomy: root.roomy
            }
        }
    }
    ChatPage {
        id: chatPage

        anchors.fill: parent
        anchors.topMargin: bars.height > 0 ? bars.y + bars.height : 0
        visible: root.page === "chat"
        chat: root.host.chat
        actions: root.host.messageActions
        extensions: root.host.extensions
        prompt: root.host.prompt
        providers: root.host.providers
        roomy: root.roomy
    }
    Lazy {
        id: otherPage

        anchors.fill: chatPage
        visible: root.page !== "chat"
        component: root.page === "settings" ? settingsPage : root.page === "conversations" ? listPage : null
        mount: root.feature.mount ?? null
        roomy: root.roomy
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

        Item {
            ConversationList {
                anchors.fill: parent
                anchors.topMargin: Theme.spaceS
                anchors.bottomMargin: Theme.spaceM
                focus: true
                browser: root.host.browser
                actions: root.host.conversationActions
                openId: root.host.chat.conversationId
                onChosen: conversationId => root.host.chat.open(conversationId)
            }
        }
    }
}
