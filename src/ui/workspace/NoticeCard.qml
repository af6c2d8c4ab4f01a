import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import Cere.Controls
import Cere.Workspace

// How a turn ended. It leaves by itself, but not from under the pointer.
T.AbstractButton {
    id: root

    required property TurnNotice notice
    readonly property color tone: root.notice.succeeded ? Theme.success : Theme.danger

    implicitHeight: implicitContentHeight + topPadding + bottomPadding
    padding: Theme.spaceM
    hoverEnabled: true
    focusPolicy: Qt.NoFocus
    text: root.notice.heading

    background: ControlGround {
        control: root
        radius: Theme.radiusCard
        color: Theme.surface
        border.color: root.tone
    }
    contentItem: RowLayout {
        spacing: Theme.spaceM

        Icon {
            name: root.notice.succeeded ? "check" : "alert"
            color: root.tone
        }
        ColumnLayout {
            spacing: 2

            Label {
                text: root.text
                font: Theme.strongFont
                Layout.fillWidth: true
            }
            Caption {
                visible: text !== ""
                text: root.notice.title
                Layout.fillWidth: true
            }
        }
        Icon {
            name: "right"
            color: Theme.textMuted
        }
    }

    Timer {
        id: lifetime

        interval: root.notice.succeeded ? 6000 : 12000
        running: root.visible && !root.hovered
        onTriggered: root.notice.dismiss()
    }
    Connections {
        function onChanged(): void {
            if (lifetime.running)
                lifetime.restart();
        }

        target: root.notice
    }
}
