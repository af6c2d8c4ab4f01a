import QtQuick
import QtQuick.Templates as T
import Cere.Controls

// `text` is its tooltip and its accessible name.
T.Button {
    id: root

    required property string iconName
    property bool primary: false
    property bool small: false

    implicitWidth: root.small ? Theme.spaceXl : Theme.controlHeight
    implicitHeight: implicitWidth
    padding: (implicitWidth - (root.small ? Theme.iconSmall : Theme.iconLarge)) / 2
    hoverEnabled: true
    focusPolicy: Qt.TabFocus
    opacity: enabled ? 1 : 0.45

    contentItem: Icon {
        name: root.iconName
        color: root.primary ? Theme.textOnAccent : root.highlighted ? Theme.accent : root.hovered ? Theme.text : Theme.textMuted
    }
    background: ControlGround {
        control: root
        radius: root.primary ? height / 2 : Theme.radiusControl
        color: root.primary ? Theme.accent : root.highlighted ? Theme.wash(Theme.accent) : "transparent"
    }

    Tip {
        visible: root.hovered && !root.down
        text: root.text
    }
}
