import QtQuick
import Cere.Controls
import Cere.Transcript

// The ground of a block that may be in several rows: round only where the block begins and ends.
Item {
    id: root

    required property transcriptRow row
    required property color color

    clip: root.row.block.continues || root.row.goesOn

    Rectangle {
        anchors.fill: parent
        anchors.topMargin: root.row.block.continues ? -radius : 0
        anchors.bottomMargin: root.row.goesOn ? -radius : 0
        radius: Theme.radiusCard
        color: root.color
    }
}
