import QtQuick
import QtQuick.Templates as T
import Cere.Controls

T.ScrollBar {
    id: root

    implicitWidth: Theme.spaceM
    implicitHeight: Theme.spaceM
    padding: Theme.spaceXs
    minimumSize: 0.06
    visible: size < 1
    hoverEnabled: true

    WheelScroll {
        target: root.vertical ? root.parent : null
    }
    contentItem: Rectangle {
        radius: Theme.radiusChip
        color: root.activeFocus ? Theme.accent : root.pressed || root.hovered ? Theme.textMuted : Theme.outline
    }
}
