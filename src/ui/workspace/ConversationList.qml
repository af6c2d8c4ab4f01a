pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import Cere.Controls
import Cere.Link

ListView {
    id: root

    required property ConversationStore conversations
    required property string openId
    signal chosen(string conversationId)

    clip: true
    spacing: 2
    boundsBehavior: Flickable.StopAtBounds
    activeFocusOnTab: true
    highlightMoveDuration: 0
    model: root.conversations.rows
    Accessible.role: Accessible.List
    Accessible.name: qsTr("Conversations")
    T.ScrollBar.vertical: ScrollBar {}
    onAtYEndChanged: {
        if (atYEnd && count > 0)
            root.conversations.fetchMore();
    }

    delegate: T.ItemDelegate {
        id: entry

        required property string conversationId
        required property string title
        required property string place
        required property string status
        required property string statusLabel

        width: root.width
        height: implicitContentHeight + 2 * Theme.spaceS
        leftInset: Theme.spaceS
        rightInset: Theme.spaceS
        horizontalPadding: Theme.spaceS + Theme.spaceM
        verticalPadding: Theme.spaceS
        hoverEnabled: true
        text: entry.title
        Accessible.description: entry.place + " " + entry.statusLabel
        Keys.onReturnPressed: root.chosen(entry.conversationId)
        onClicked: root.chosen(entry.conversationId)

        contentItem: ColumnLayout {
            spacing: 2

            Label {
                text: entry.title
                Layout.fillWidth: true
            }
            RowLayout {
                Caption {
                    text: entry.place
                    Layout.fillWidth: true
                }
                Caption {
                    text: entry.statusLabel
                    font: Theme.captionStrongFont
                    color: entry.status === "working" ? Theme.accent : entry.status === "waiting" ? Theme.warning : entry.status === "failed" ? Theme.danger : Theme.textMuted
                }
            }
        }
        background: ControlGround {
            control: entry
            color: entry.conversationId === root.openId ? Theme.surfaceRaised : "transparent"
            border.width: root.activeFocus && entry.ListView.isCurrentItem ? 2 : 0
            border.color: Theme.accent
        }
    }

    Column {
        anchors.centerIn: parent
        visible: root.count === 0
        spacing: Theme.spaceS

        Icon {
            anchors.horizontalCenter: parent.horizontalCenter
            width: Theme.spaceXl
            height: Theme.spaceXl
            name: "chat"
        }
        Label {
            text: qsTr("No conversations yet")
            color: Theme.textMuted
        }
    }
}
