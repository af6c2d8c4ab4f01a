import QtQuick
import QtQuick.Templates as T
import Cere.Controls

// A button's ground, with its hover, press and keyboard-focus states.
Rectangle {
    id: root

    required property T.AbstractButton control

    radius: Theme.radiusControl
    color: "transparent"

    Rectangle {
        anchors.fill: parent
        radius: root.radius
        color: Theme.stateLayer(root.control.hovered, root.control.down)
        border.width: root.control.visualFocus ? 2 : 0
        border.color: Qt.colorEqual(root.color, Theme.accent) ? Theme.text : Theme.accent

        Behavior on color {
            ColorAnimation {
                duration: Theme.feedbackTime
            }
        }
    }
}
