pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Templates as T
import Cere.Controls
import Cere.Library

FocusScope {
    id: root

    required property Shelf view
    readonly property int columnWidth: Math.min(Theme.readingWidth, root.width - 2 * Theme.spaceM)

    focus: true

    Button {
        id: all

        x: list.x + list.width - width
        y: Theme.spaceS
        visible: root.view.isInbox && list.count > 0
        flat: true
        ink: Theme.accent
        text: qsTr("Mark all as read")
        onClicked: root.view.dismissAll()
    }
    ListView {
        id: list

        x: Math.round((root.width - width) / 2)
        y: all.visible ? all.y + all.height + Theme.spaceXs : Theme.spaceM
        width: root.columnWidth
        height: root.height - y - Theme.spaceS
        focus: true
        activeFocusOnTab: true
        clip: true
        pixelAligned: true
        spacing: Theme.spaceS
        highlightMoveDuration: 0
        boundsBehavior: Flickable.StopAtBounds
        model: root.view.rows
        Accessible.role: Accessible.List
        Accessible.name: root.view.isInbox ? qsTr("Inbox") : qsTr("Bookmarks")
        T.ScrollBar.vertical: ScrollBar {}

        delegate: T.AbstractButton {
            id: card

            required property int index
            required property string title
            required property string excerpt
            required property string time
            required property string status
            required property string statusLabel

            width: list.width
            height: Math.ceil(words.y + (card.excerpt === "" ? 0 : words.height)) + Theme.spaceM
            hoverEnabled: true
            text: card.title
            Accessible.description: card.statusLabel + " " + card.excerpt
            onClicked: root.view.open(card.index)
            Keys.onReturnPressed: root.view.open(card.index)
            Keys.onDeletePressed: root.view.dismiss(card.index)

            background: ControlGround {
                control: card
                radius: Theme.radiusCard
                color: Theme.surface
                border.width: list.activeFocus && card.ListView.isCurrentItem ? 1 : 0
                border.color: Theme.accent
            }

            Icon {
                id: icon

                x: Theme.spaceM
                y: Theme.spaceM
                name: !root.view.isInbox ? "bookmark" : card.statusLabel === "" ? "check" : "alert"
                color: !root.view.isInbox ? Theme.accent : card.statusLabel === "" ? Theme.success : card.status === "failed" ? Theme.danger : Theme.warning
            }
            Label {
                id: name

                x: icon.x + icon.width + Theme.spaceM
                width: when.x - x - Theme.spaceS
                anchors.verticalCenter: icon.verticalCenter
                text: card.title
                font: Theme.strongFont
                horizontalAlignment: Text.AlignLeft
                Accessible.ignored: true
            }
            Caption {
                id: when

                x: dismiss.x - Math.ceil(width) - Theme.spaceS
                anchors.verticalCenter: icon.verticalCenter
                text: card.statusLabel === "" ? card.time : card.statusLabel + " · " + card.time
            }
            IconButton {
                id: dismiss

                x: card.width - width - Theme.spaceS
                anchors.verticalCenter: icon.verticalCenter
                small: true
                focusPolicy: Qt.NoFocus
                iconName: "close"
                text: root.view.isInbox ? qsTr("Mark as read") : qsTr("Remove the bookmark")
                onClicked: root.view.dismiss(card.index)
            }
            Label {
                id: words

                x: name.x
                y: icon.y + icon.height + Theme.spaceXs + 2
                width: card.width - x - Theme.spaceL
                text: card.excerpt
                color: Theme.textMuted
                wrapMode: Text.Wrap
                maximumLineCount: 2
                elide: Text.ElideRight
            }
        }
    }
    EmptyState {
        anchors.centerIn: parent
        width: root.columnWidth - Theme.spaceXxl
        visible: root.view.loaded && list.count === 0
        iconName: root.view.isInbox ? "inbox" : "bookmark"
        text: root.view.isInbox ? qsTr("Turns that end while you are away wait here.") : qsTr("Messages that you bookmark are listed here.")
    }
}
