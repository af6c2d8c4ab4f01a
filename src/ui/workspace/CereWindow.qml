import QtQuick
import Cere.Link
import Cere.Chat
import Cere.Settings
import Cere.Workspace

// What the panel and the workspace have in common.
Window {
    id: root

    required property BrokerLink link
    required property ConversationStore conversations
    required property ProviderStore providers
    required property ChatSession chat
    required property ApprovalPrompt prompt
    required property SettingsForm form
    required property Navigation navigation
    required property Extensions extensions
    readonly property bool choosingProvider: root.visible && root.chat.conversationId === "" && root.navigation.page === "chat"

    onChoosingProviderChanged: {
        if (root.choosingProvider)
            root.providers.checkUnready();
    }
    onVisibleChanged: root.prompt.disarm()

    Shortcut {
        sequence: "Ctrl+N"
        onActivated: root.chat.startNew()
    }
    Shortcut {
        sequence: "Ctrl+,"
        onActivated: root.navigation.toggle("settings")
    }
}
