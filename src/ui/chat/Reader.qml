pragma ComponentBehavior: Bound

import QtQuick
import Cere.Controls
import Cere.Transcript
import Cere.Chat

// The transcript, with its scroll bar, its messages' actions and the destination of a link.
TranscriptView {
    id: root

    required property ChatSession chat
    required property MessageActions actions
    readonly property int columnWidth: Math.min(Theme.readingWidth, root.width - 2 * Theme.spaceL)
    readonly property int columnX: (root.width - root.columnWidth) / 2
    readonly property bool showsCurrent: root.current !== 0 && root.currentBottom > 0

    objectName: "transcript"
    transcript: root.chat.transcript
    pinned: menu.visible || ((bar.item as MessageBar)?.hovered ?? false)
    Accessible.role: Accessible.List
    Accessible.name: qsTr("Transcript")
    onLinkActivated: address => root.chat.preview.follow(address)
    onMenuRequested: point => {
        menu.entries = root.actions.entries(root.current);
        menu.openAtPoint(root, point);
    }

    delegate: TranscriptEntry {
        view: root
        preview: root.chat.preview
        activity: root.chat.steps
        mayRetry: !root.chat.busy
        onRetryRequested: root.chat.retry()
    }

    Rectangle {
        objectName: "outline"
        x: root.columnX - Theme.spaceXs
        y: root.currentTop - Theme.spaceS + 2
        width: root.columnWidth + Theme.spaceS
        height: root.currentBottom - y + Theme.spaceS - 2
        visible: root.showsCurrent && root.outlined
        radius: Theme.radiusCard
        color: "transparent"
        border.width: 2
        border.color: Theme.accent
    }
    Lazy {
        id: bar

        // Not under the question's bubble, where it would seem to be that one's.
        x: root.currentAnswers ? root.columnX : root.columnX + root.columnWidth - width - Theme.spaceS
        y: Math.max(Theme.spaceXs, root.currentTop - height + Theme.spaceXs)
        width: bar.item?.implicitWidth ?? 0
        component: root.showsCurrent ? buttons : null
    }
    Component {
        id: buttons

        MessageBar {
            offersBookmark: !root.chat.temporary
            onChosen: entry => root.actions.run(entry, root.current)
            onMoreRequested: button => root.menuRequested(button.mapToItem(root, 0, button.height + Theme.spaceXs))
        }
    }
    ActionMenu {
        id: menu

        property double message

        onAboutToShow: menu.message = root.current
        onChosen: entry => root.actions.run(entry, menu.message)
    }
    Rectangle {
        objectName: "destination"
        x: Theme.spaceS
        y: root.height - height
        width: destination.width + Theme.spaceL
        height: Math.ceil(destination.height) + Theme.spaceS
        visible: root.hoveredLink !== ""
        radius: Theme.radiusControl
        color: Theme.surfaceRaised
        border.color: Theme.outline

        Caption {
            id: destination

            anchors.centerIn: parent
            width: Math.min(Math.ceil(implicitWidth), root.width - Theme.spaceXxl)
            text: root.chat.preview.describe(root.hoveredLink)
            color: Theme.text
            wrapMode: Text.WrapAnywhere
            maximumLineCount: 4
            elide: Text.ElideRight
        }
    }
    IconButton {
        objectName: "latest"
        x: Math.round((root.width - width) / 2)
        y: root.height - height - Theme.spaceS
        visible: !root.atEnd
        primary: true
        focusPolicy: Qt.NoFocus
        iconName: "down"
        text: qsTr("Go to the latest")
        onClicked: root.transcript.follow()
    }
    ScrollBar {
        id: scrollBar

        anchors.right: parent.right
        height: root.height
        orientation: Qt.Vertical
        size: root.share
        onPositionChanged: {
            if (scrollBar.pressed)
                root.seek(scrollBar.position / (1 - scrollBar.size) + 0.001);
        }

        Binding on position {
            when: !scrollBar.pressed
            restoreMode: Binding.RestoreNone
            value: root.progress * (1 - root.share)
        }
    }
}
