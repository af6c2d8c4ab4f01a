import QtQuick
import QtQuick.Templates as T
import Cere.Controls
import Cere.Transcript

// A quiet line that stands for something folded away: reasoning, or a run of steps.
Item {
    id: root

    required property string status
    required property string text
    property string code
    property string iconName
    property bool unfolded: false
    signal clicked

    implicitHeight: Theme.spaceXl

    T.AbstractButton {
        id: line

        x: -Theme.spaceXs
        width: arrow.x + arrow.width + Theme.spaceXs
        height: root.implicitHeight
        hoverEnabled: true
        focusPolicy: Qt.TabFocus
        text: (root.text + " " + root.code).trim()
        onClicked: root.clicked()

        background: ControlGround {
            control: line
        }

        StatusIcon {
            x: Theme.spaceXs
            anchors.verticalCenter: parent.verticalCenter
            visible: root.iconName === ""
            status: root.status
        }
        Icon {
            id: icon

            x: Theme.spaceXs
            anchors.verticalCenter: parent.verticalCenter
            visible: root.iconName !== ""
            name: root.iconName
            color: root.status === "working" ? Theme.accent : Theme.textMuted
        }
        Label {
            id: words

            x: icon.x + icon.width + Theme.spaceS
            anchors.verticalCenter: parent.verticalCenter
            text: root.text
            color: Theme.textMuted
            Accessible.ignored: true
        }
        Label {
            id: command

            x: Math.ceil(words.x + words.width) + (root.text !== "" && root.code !== "" ? Theme.spaceS : 0)
            width: Math.min(Math.ceil(implicitWidth), root.width - x - Theme.spaceXl)
            anchors.verticalCenter: parent.verticalCenter
            text: root.code
            color: Theme.textMuted
            font: Theme.codeFont
            Accessible.ignored: true
        }
        Icon {
            id: arrow

            x: command.x + command.width + Theme.spaceXs
            anchors.verticalCenter: parent.verticalCenter
            name: root.unfolded ? "down" : "right"
        }
    }
}
