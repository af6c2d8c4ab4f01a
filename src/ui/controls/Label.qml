import QtQuick
import Cere.Controls

// Text from users and providers is never guessed to be HTML.
Text {
    textFormat: Text.PlainText
    renderType: Text.NativeRendering
    color: Theme.text
    font: Theme.bodyFont
    elide: wrapMode === Text.NoWrap ? Text.ElideRight : Text.ElideNone
    Accessible.role: Accessible.StaticText
    Accessible.name: text
}
