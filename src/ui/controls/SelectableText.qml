import QtQuick
import Cere.Controls

TextEdit {
    readOnly: true
    selectByMouse: true
    textFormat: TextEdit.PlainText
    renderType: Text.NativeRendering
    wrapMode: TextEdit.Wrap
    color: Theme.text
    font: Theme.bodyFont
    selectionColor: Theme.accent
    selectedTextColor: Theme.textOnAccent
    Accessible.role: Accessible.StaticText
    Accessible.name: text
}
