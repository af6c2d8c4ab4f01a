import QtQuick
import Cere.Controls

// A chip that is on or off by itself, with an icon and a hint.
Chip {
    id: root

    required property string iconName
    required property string hint

    leftPadding: icon.x + icon.width + Theme.spaceXs
    Accessible.role: Accessible.CheckBox
    Accessible.description: root.hint

    Icon {
        id: icon

        x: Theme.spaceS
        anchors.verticalCenter: parent.verticalCenter
        name: root.on ? "check" : root.iconName
        color: root.on ? Theme.accent : Theme.textMuted
    }
    Tip {
        visible: root.hovered
        text: root.hint
    }
}
