import QtQuick
import Cere.Controls

// Edits `stored`. If that changes under an unsaved edit, the edit stays and is not saved over it.
Field {
    id: root

    required property string stored
    property bool dirty: false
    property bool conflicted: false
    signal edited(string value)

    function discard(): void {
        root.dirty = false;
        root.conflicted = false;
        root.text = root.stored;
    }

    Component.onCompleted: root.discard()
    onTextEdited: root.dirty = true
    onStoredChanged: {
        if (root.dirty && root.text !== root.stored)
            root.conflicted = true;
        else
            root.discard();
    }
    onEditingFinished: {
        if (root.conflicted)
            return;
        root.dirty = false;
        if (root.text !== root.stored || root.invalid)
            root.edited(root.text);
    }
}
