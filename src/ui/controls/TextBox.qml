import QtQuick
import QtQuick.Templates as T
import Cere.Controls

// Plain text of several lines. Enter submits it, Shift+Enter breaks the line, and Tab leaves.
T.TextArea {
    id: root

    signal submitted

    function submitOrBreak(event: KeyEvent): void {
        if (event.modifiers & Qt.ShiftModifier) {
            root.remove(root.selectionStart, root.selectionEnd);
            root.insert(root.cursorPosition, "\n");
        } else {
            root.submitted();
        }
    }

    implicitHeight: Math.ceil(contentHeight) + topPadding + bottomPadding
    textFormat: TextEdit.PlainText
    renderType: Text.NativeRendering
    wrapMode: TextEdit.Wrap
    selectByMouse: true
    persistentSelection: true
    color: Theme.text
    font: Theme.messageFont
    selectionColor: Theme.accent
    selectedTextColor: Theme.textOnAccent
    Accessible.name: root.placeholderText
    Keys.onReturnPressed: event => root.submitOrBreak(event)
    Keys.onEnterPressed: event => root.submitOrBreak(event)
    Keys.onTabPressed: root.nextItemInFocusChain(true).forceActiveFocus(Qt.TabFocusReason)
    Keys.onBacktabPressed: root.nextItemInFocusChain(false).forceActiveFocus(Qt.BacktabFocusReason)

    Label {
        x: root.leftPadding
        y: root.topPadding
        width: root.width - root.leftPadding - root.rightPadding
        visible: root.length === 0 && root.preeditText === ""
        text: root.placeholderText
        color: Theme.textMuted
        font: root.font
        Accessible.ignored: true
    }
}
