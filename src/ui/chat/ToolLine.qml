import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import Cere.Controls

// One line for a tool, which unfolds to its output.
Column {
    id: root

    required property string summary
    required property string status
    required property string statusLabel
    required property string output

    spacing: Theme.spaceXs

    T.AbstractButton {
        id: line

        width: root.width
        height: Theme.spaceXl + Theme.spaceXs
        horizontalPadding: Theme.spaceS
        checkable: true
        hoverEnabled: true
        focusPolicy: Qt.TabFocus
        text: root.summary

        contentItem: RowLayout {
            spacing: Theme.spaceS

            Icon {
                name: root.status === "completed" ? "check" : root.status === "working" ? "terminal" : "close"
                color: root.status === "completed" ? Theme.success : root.status === "working" ? Theme.accent : root.status === "failed" ? Theme.danger : Theme.textMuted
            }
            Label {
                text: root.summary
                color: Theme.textMuted
                font: Theme.codeFont
                Layout.fillWidth: true
            }
            Caption {
                visible: root.status !== "working"
                text: root.statusLabel
            }
            Icon {
                name: line.checked ? "down" : "right"
            }
        }
        background: ControlGround {
            control: line
            color: Theme.surface
        }
    }
    SelectableText {
        width: root.width
        visible: line.checked
        padding: Theme.spaceS
        text: line.checked ? root.output : ""
        color: Theme.textMuted
        font: Theme.codeFont
    }
}
