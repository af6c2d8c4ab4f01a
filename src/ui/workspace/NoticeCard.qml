import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import Cere.Controls
import Cere.Workspace

// One piece of news. An outcome leaves by itself, but not from under the pointer; the rest wait to be closed.
T.AbstractButton {
    id: root

    required property TurnNotice notice
    readonly property bool pinned: root.notice.kind === TurnNotice.PinnedReply
    readonly property bool succeeded: root.notice.kind === TurnNotice.Completion
    readonly property bool stays: root.pinned || root.notice.kind === TurnNotice.Fault
    readonly property color tone: root.pinned ? Theme.accent : root.succeeded ? Theme.success : root.stays ? Theme.warning : Theme.danger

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
    contentItem: Column {
        spacing: Theme.spaceS

        RowLayout {
            width: parent.width
            spacing: Theme.spaceM

            Icon {
                name: root.pinned ? "pin" : root.succeeded ? "check" : "alert"
                color: root.tone
            }
            Column {
                spacing: 2
                Layout.fillWidth: true

                Label {
                    width: parent.width
                    text: root.text
                    font: Theme.strongFont
                }
                Caption {
                    visible: text !== ""
                    width: parent.width
                    text: root.notice.title
                }
            }
            Badge {
                visible: root.notice.others > 0
                text: qsTr("%1 more").arg(root.notice.others)
                tone: root.tone
            }
            Icon {
                visible: !root.stays
                name: "right"
                color: Theme.textMuted
            }
            IconButton {
                visible: root.stays
                small: true
                iconName: "close"
                text: qsTr("Close")
                focusPolicy: Qt.NoFocus
                onClicked: root.notice.dismiss()
            }
        }
        Label {
            visible: text !== ""
            width: parent.width
            text: root.notice.body
            wrapMode: Text.Wrap
            maximumLineCount: 10
            lineHeight: 1.15
            Accessible.name: text
        }
    }

    Timer {
        id: lifetime

        interval: root.succeeded ? 6000 : 12000
        running: root.visible && !root.hovered && !root.stays
        repeat: true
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
