pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Templates as T
import Cere.Controls

// `text` is its tooltip and its accessible name.
T.Button {
    id: root

    required property string iconName
    property bool primary: false
    property bool small: false
    // A press ends the tip until the pointer comes back.
    property bool tipWanted: true

    implicitWidth: root.small ? Theme.spaceXl : Theme.controlHeight
    implicitHeight: implicitWidth
    padding: (implicitWidth - (root.small ? Theme.iconSmall : Theme.iconLarge)) / 2
    hoverEnabled: true
    focusPolicy: Qt.TabFocus
    opacity: enabled ? 1 : 0.45
    onPressed: root.tipWanted = false
    onHoveredChanged: root.tipWanted = true

    contentItem: Icon {
        name: root.iconName
        color: root.primary ? Theme.textOnAccent : root.highlighted ? Theme.accent : root.hovered ? Theme.text : Theme.textMuted
    }
    background: ControlGround {
        control: root
        radius: root.primary ? height / 2 : Theme.radiusControl
        color: root.primary ? Theme.accent : root.highlighted ? Theme.wash(Theme.accent) : "transparent"
    }

    Lazy {
        anchors.fill: parent
        component: root.hovered && root.tipWanted ? tip : null
    }
    Component {
        id: tip

        Item {
            Tip {
                visible: true
                text: root.text
            }
        }
    }
}
