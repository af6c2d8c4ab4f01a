import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import Cere.Controls

// A provider to start a conversation with. One that is not ready says how to get it.
T.AbstractButton {
    id: root

    required property string name
    required property bool ready
    required property bool checking
    required property string statusLabel
    required property string problem
    required property bool chosen
    required property bool explained

    implicitHeight: implicitContentHeight + topPadding + bottomPadding
    horizontalPadding: Theme.spaceM
    hoverEnabled: true
    focusPolicy: Qt.TabFocus
    text: root.name
    Accessible.role: Accessible.RadioButton
    Accessible.checked: root.chosen
    Accessible.description: root.statusLabel

    contentItem: ColumnLayout {
        spacing: Theme.spaceXs

        RowLayout {
            spacing: Theme.spaceS

            Rectangle {
                implicitWidth: Theme.iconSmall
                implicitHeight: Theme.iconSmall
                radius: width / 2
                color: "transparent"
                border.width: root.chosen ? 5 : 1
                border.color: root.chosen ? Theme.accent : Theme.controlEdge
            }
            Label {
                text: root.name
                font: Theme.strongFont
                Layout.fillWidth: true
            }
            Badge {
                text: root.statusLabel
                Layout.preferredWidth: implicitWidth
                tone: root.checking ? Theme.textMuted : root.ready ? Theme.success : Theme.warning
            }
        }
        SelectableText {
            visible: root.explained && root.problem !== ""
            text: root.problem
            color: Theme.textMuted
            font: Theme.captionFont
            Layout.fillWidth: true
            Layout.leftMargin: Theme.iconSmall + Theme.spaceS
        }
    }
    background: ControlGround {
        control: root
        radius: Theme.radiusCard
        color: root.chosen ? Theme.surfaceRaised : Theme.surface
    }
}
