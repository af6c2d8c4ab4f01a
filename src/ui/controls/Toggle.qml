import QtQuick
import QtQuick.Templates as T
import Cere.Controls

// Shows `on`, and leaves changing it to whoever handles `clicked`.
T.AbstractButton {
    id: root

    required property bool on

    implicitWidth: 38
    implicitHeight: 22
    hoverEnabled: true
    focusPolicy: Qt.TabFocus
    Accessible.role: Accessible.CheckBox
    Accessible.checked: root.on

    background: ControlGround {
        control: root
        radius: height / 2
        color: root.on ? Theme.accent : Theme.background
        border.color: root.on ? Theme.accent : Theme.controlEdge

        Rectangle {
            x: root.on ? root.implicitWidth - width - Theme.spaceXs : Theme.spaceXs
            y: Theme.spaceXs
            width: root.height - 2 * Theme.spaceXs
            height: width
            radius: width / 2
            color: root.on ? Theme.textOnAccent : Theme.textMuted

            Behavior on x {
                NumberAnimation {
                    duration: Theme.feedbackTime
                    easing.type: Easing.OutCubic
                }
            }
        }
    }
}
