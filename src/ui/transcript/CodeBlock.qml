import QtQuick
import Cere.Controls
import Cere.Markdown
import Cere.Transcript

Item {
    id: root

    required property transcriptRow row
    signal copyRequested

    implicitHeight: body.y + body.height + (root.row.goesOn ? 0 : Theme.spaceM)

    PieceGround {
        anchors.fill: parent
        row: root.row
        color: Theme.surface
    }
    Item {
        id: header

        width: root.width
        height: visible ? Theme.controlHeight : 0
        visible: !root.row.block.continues

        Caption {
            x: Theme.spaceM
            width: copy.x - x
            anchors.verticalCenter: parent.verticalCenter
            text: root.row.block.label
        }
        CopyButton {
            id: copy

            x: root.width - width - Theme.spaceS
            anchors.verticalCenter: parent.verticalCenter
            text: qsTr("Copy code")
            onClicked: root.copyRequested()
        }
    }
    BlockView {
        id: body

        x: Theme.spaceM
        y: root.row.block.continues ? 0 : Theme.controlHeight
        wrapWidth: root.width - 2 * Theme.spaceM
        block: root.row.block
        Accessible.role: Accessible.StaticText
        Accessible.name: block.text
    }
}
