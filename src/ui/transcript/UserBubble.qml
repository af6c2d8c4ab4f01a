import QtQuick
import Cere.Controls
import Cere.Markdown
import Cere.Transcript

Item {
    id: root

    required property transcriptRow row

    implicitHeight: body.y + body.height + (root.row.goesOn ? 0 : Theme.spaceS)

    PieceGround {
        anchors.right: parent.right
        width: body.width + 2 * Theme.spaceM
        height: root.implicitHeight
        row: root.row
        color: Theme.wash(Theme.accent)
    }
    BlockView {
        id: body

        x: root.width - width - Theme.spaceM
        y: root.row.block.continues ? 0 : Theme.spaceS
        width: root.row.block.continues || root.row.goesOn ? wrapWidth : Math.min(wrapWidth, contentWidth + 1)
        wrapWidth: Math.round(root.width * 0.86) - 2 * Theme.spaceM
        block: root.row.block
        Accessible.role: Accessible.Paragraph
        Accessible.name: qsTr("You: %1").arg(block.text)
    }
}
