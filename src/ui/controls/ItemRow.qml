import QtQuick
import QtQuick.Layouts
import Cere.Controls

// A text over a note, with controls after them. A text that is cut short has a tooltip.
RowLayout {
    id: root

    required property string text
    property string note
    property color noteColor: Theme.textMuted
    property bool wraps: false

    spacing: Theme.spaceS

    Column {
        spacing: 1
        topPadding: 2
        bottomPadding: 2
        Layout.fillWidth: true

        Label {
            id: label

            width: parent.width
            text: root.text
            horizontalAlignment: Text.AlignLeft
        }
        Caption {
            id: caption

            width: parent.width
            visible: root.note !== ""
            text: root.note
            color: root.noteColor
            wrapMode: root.wraps ? Text.Wrap : Text.NoWrap
            horizontalAlignment: Text.AlignLeft
        }
        HoverHandler {
            id: hover
        }
        LongTip {
            visible: hover.hovered && (label.truncated || caption.truncated)
            text: (root.text + "\n" + root.note).trim()
        }
    }
}
