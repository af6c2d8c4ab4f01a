import QtQuick
import QtQuick.Templates as T
import Cere.Controls
import Cere.Transcript

// A tool or a subagent, which unfolds to its literal output.
Item {
    id: root

    required property bool subagent
    required property string summary
    required property string progress
    required property string status
    required property string statusLabel
    required property bool unfolded
    required property string output
    signal toggled

    implicitHeight: line.height + (root.unfolded ? ground.height + Theme.spaceS : 0)

    T.AbstractButton {
        id: line

        width: root.width
        height: Theme.controlHeight - Theme.spaceXs + (root.progress !== "" ? Theme.spaceL : 0)
        hoverEnabled: true
        focusPolicy: Qt.TabFocus
        text: root.summary
        Accessible.description: root.statusLabel
        onClicked: root.toggled()

        background: ControlGround {
            control: line
        }

        StatusIcon {
            id: icon

            x: Theme.spaceS
            y: Theme.spaceS - 2
            status: root.status
        }
        Label {
            id: title

            x: icon.x + icon.width + Theme.spaceS
            width: outcome.x - x - Theme.spaceS
            anchors.verticalCenter: icon.verticalCenter
            text: root.summary
            font: root.subagent ? Theme.bodyFont : Theme.codeFont
            horizontalAlignment: Text.AlignLeft
            Accessible.ignored: true
        }
        Caption {
            x: title.x
            y: icon.y + icon.height + 2
            width: line.width - x - Theme.spaceS
            text: root.progress
        }
        Caption {
            id: outcome

            x: line.width - Math.ceil(width) - Theme.spaceM
            anchors.verticalCenter: icon.verticalCenter
            text: !root.subagent ? root.statusLabel : root.statusLabel === "" ? qsTr("Agent") : qsTr("Agent · %1").arg(root.statusLabel)
        }
    }
    Rectangle {
        id: ground

        x: title.x
        y: line.height + 2
        width: root.width - x - Theme.spaceS
        height: Math.ceil(literal.height)
        visible: root.unfolded
        radius: Theme.radiusControl
        color: Theme.background

        SelectableText {
            id: literal

            width: ground.width
            padding: Theme.spaceS
            text: root.output !== "" ? root.output : qsTr("No output.")
            color: Theme.textMuted
            font: Theme.codeFont
        }
    }
}
