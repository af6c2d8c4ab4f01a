import QtQuick
import Cere.Controls

// A list item's number, bullet or box, level with its first line.
Item {
    id: root

    required property string marker
    required property bool mirrored
    readonly property bool isBullet: root.marker === "•"
    readonly property bool isDone: root.marker === "☑"
    readonly property bool isTask: root.isDone || root.marker === "☐"

    implicitHeight: Math.round(Theme.messageFont.pixelSize * 1.55)

    Label {
        x: root.mirrored ? 0 : root.width - width
        anchors.verticalCenter: parent.verticalCenter
        visible: !root.isBullet && !root.isTask
        text: root.marker
        color: Theme.textMuted
        font: Theme.messageFont
    }
    Rectangle {
        x: root.mirrored ? 0 : root.width - width - (root.isBullet ? Theme.spaceXs : 0)
        anchors.verticalCenter: parent.verticalCenter
        visible: root.isBullet || root.isTask
        width: root.isTask ? Theme.iconSmall : Theme.spaceXs + 1
        height: width
        radius: Theme.radiusChip
        color: root.isDone ? Theme.accent : root.isBullet ? Theme.textMuted : "transparent"
        border.width: root.isTask && !root.isDone ? 1 : 0
        border.color: Theme.controlEdge
        Accessible.ignored: !root.isTask
        Accessible.role: Accessible.CheckBox
        Accessible.checked: root.isDone

        Icon {
            anchors.fill: parent
            anchors.margins: 1
            visible: root.isDone
            name: "check"
            color: Theme.textOnAccent
        }
    }
}
