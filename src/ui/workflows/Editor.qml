import QtQuick
import Cere.Controls

// A framed box for several lines, where Enter breaks the line.
TextBox {
    id: root

    leftPadding: Theme.spaceM
    rightPadding: Theme.spaceM
    topPadding: Theme.spaceS
    bottomPadding: Theme.spaceS
    font: Theme.bodyFont
    onSubmitted: {
        root.remove(root.selectionStart, root.selectionEnd);
        root.insert(root.cursorPosition, "\n");
    }

    background: Rectangle {
        radius: Theme.radiusControl
        color: Theme.background
        border.width: root.activeFocus ? 2 : 1
        border.color: root.activeFocus ? Theme.accent : Theme.controlEdge
    }
}
