import QtQuick
import Cere.Link
import Cere.Chat
import Cere.Library
import Cere.Settings
import Cere.Workspace

// What the panel and the workspace have in common.
Window {
    id: root

    required property BrokerLink link
    required property ConversationStore conversations
    required property ProviderStore providers
    required property ChatSession chat
    required property MessageActions messageActions
    required property ConversationActions conversationActions
    required property Browser browser
    required property CommandPalette commands
    required property Dialogs dialogs
    required property ApprovalPrompt prompt
    required property SettingsForm form
    required property Navigation navigation
    required property Extensions extensions
    readonly property bool choosingProvider: root.visible && root.chat.conversationId === "" && root.navigation.page === "chat"

    function search(): void {
        finder.open();
    }

    onChoosingProviderChanged: {
        if (root.choosingProvider)
            root.providers.checkUnready();
    }
    onVisibleChanged: root.prompt.disarm()

    Connections {
        function onCloseRequested(): void {
            root.hide();
        }

        target: root.navigation
    }
    // Shortcuts that are in an item stop working under a menu or a sheet.
    Item {
        anchors.fill: parent
        z: 1

        Shortcut {
            sequence: "Ctrl+N"
            onActivated: root.chat.startNew()
        }
        Shortcut {
            sequence: "Ctrl+,"
            onActivated: root.navigation.toggle("settings")
        }
        Shortcut {
            sequence: "Ctrl+K"
            onActivated: root.search()
        }
        Shortcut {
            sequence: "F2"
            onActivated: root.conversationActions.run("rename", root.chat.conversationId)
        }
        Shortcut {
            sequence: "Ctrl+W"
            onActivated: root.hide()
        }
        PalettePopup {
            id: finder

            commands: root.commands
        }
        DialogHost {
            anchors.fill: parent
            dialogs: root.dialogs
        }
    }
}
