import QtQuick
import Cere.Controls
import Cere.Library

// A conversation's menu, which turns into the list of folders for "Move".
ActionMenu {
    id: root

    required property ConversationActions actions
    property string conversationId

    function prepare(conversationId: string): void {
        root.conversationId = conversationId;
        root.entries = root.actions.entries(conversationId);
    }

    onChosen: entry => {
        if (entry === "move") {
            root.entries = root.actions.folderEntries(root.conversationId);
            root.open();
        } else {
            root.actions.run(entry, root.conversationId);
        }
    }
}
