import QtQuick
import QtQuick.Templates as T
import Cere.Controls
import Cere.Desk

// An application or a window to choose: its icon, and its text over a note.
T.AbstractButton {
    id: root

    required property string iconSource
    required property string note
    property string initial: root.text
    property bool current: false

    implicitHeight: Theme.controlHeightLarge + Theme.spaceS
    hoverEnabled: true
    focusPolicy: Qt.TabFocus
    opacity: enabled ? 1 : 0.45
    Accessible.description: root.note

    background: ControlGround {
        control: root
        color: root.current ? Theme.wash(Theme.accent) : "transparent"
    }

    ApplicationIcon {
        id: icon

        anchors.verticalCenter: parent.verticalCenter
        x: Theme.spaceS
        width: Theme.spaceXl + Theme.spaceXs
        height: width
        source: root.iconSource
        name: root.initial
    }
    Column {
        anchors.verticalCenter: parent.verticalCenter
        x: icon.x + icon.width + Theme.spaceS + 2
        width: root.width - x - Theme.spaceS

        Label {
            id: label

            width: parent.width
            text: root.text
            horizontalAlignment: Text.AlignLeft
            Accessible.ignored: true
        }
        Caption {
            id: caption

            width: parent.width
            visible: root.note !== ""
            text: root.note
            horizontalAlignment: Text.AlignLeft
            Accessible.ignored: true
        }
    }
    LongTip {
        visible: root.hovered && !root.down && (label.truncated || caption.truncated)
        text: (root.text + "\n" + root.note).trim()
    }
}
