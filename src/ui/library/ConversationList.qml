pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Templates as T
import Cere.Controls
import Cere.Library

// The conversations, under the choice of a folder and filters.
FocusScope {
    id: root

    required property Browser browser
    required property ConversationActions actions
    required property string openId
    signal chosen(string conversationId)

    Component.onCompleted: root.browser.showIn(root)

    Button {
        id: scope

        objectName: "scope"
        x: Theme.spaceS
        width: Math.min(Math.ceil(implicitWidth), filter.x - x)
        rightPadding: Theme.spaceXxl
        flat: true
        alignLeft: true
        text: root.browser.scopeName
        onClicked: {
            choices.entries = root.browser.scopeEntries();
            choices.openAt(scope);
        }

        Icon {
            x: scope.width - width - Theme.spaceM
            anchors.verticalCenter: parent.verticalCenter
            name: "down"
        }
    }
    IconButton {
        id: filter

        objectName: "filter"
        x: root.width - width - Theme.spaceS
        iconName: "filter"
        text: qsTr("Filter")
        highlighted: root.browser.filters !== ""
        onClicked: {
            choices.entries = root.browser.filterEntries();
            choices.openAt(filter);
        }
    }
    Caption {
        id: filters

        x: Theme.spaceS + Theme.spaceM
        y: scope.height
        width: root.width - 2 * x
        height: text === "" ? 0 : Theme.spaceL + Theme.spaceXs
        text: root.browser.filters
        color: Theme.accent
        elide: Text.ElideMiddle
    }
    ListView {
        id: list

        objectName: "conversations"
        anchors.fill: parent
        anchors.topMargin: filters.y + filters.height
        leftMargin: Theme.spaceS
        focus: true
        clip: true
        pixelAligned: true
        spacing: 2
        boundsBehavior: Flickable.StopAtBounds
        activeFocusOnTab: true
        highlightMoveDuration: 0
        highlightFollowsCurrentItem: list.activeFocus
        model: root.browser.rows
        Accessible.role: Accessible.List
        Accessible.name: qsTr("Conversations")
        T.ScrollBar.vertical: ScrollBar {}
        onAtYEndChanged: {
            if (list.atYEnd)
                root.browser.fetchMore();
        }

        delegate: ConversationEntry {
            id: entry

            required property string conversationId

            objectName: "conversation:" + entry.conversationId
            width: list.width - 2 * Theme.spaceS
            open: entry.conversationId === root.openId
            ringed: list.activeFocus && entry.ListView.isCurrentItem
            onClicked: root.chosen(entry.conversationId)
            onMenuRequested: point => {
                menu.prepare(entry.conversationId);
                menu.openAtPoint(root, entry.mapToItem(root, point));
            }
            Keys.onReturnPressed: entry.clicked()
            Keys.onEnterPressed: entry.clicked()
            Keys.onDeletePressed: root.actions.run("delete", entry.conversationId)
            Keys.onPressed: event => {
                if (event.key === Qt.Key_Menu || (event.key === Qt.Key_F10 && event.modifiers === Qt.ShiftModifier))
                    entry.menuRequested(Qt.point(Theme.spaceXl, entry.height));
                else if (event.key === Qt.Key_F2)
                    root.actions.run("rename", entry.conversationId);
            }
            Keys.onShortcutOverride: event => event.accepted = event.key === Qt.Key_F2
        }
    }
    EmptyState {
        anchors.centerIn: list
        width: list.width - Theme.spaceXxl
        visible: root.browser.loaded && list.count === 0
        iconName: root.browser.narrowed ? "filter" : "chat"
        text: root.browser.narrowed ? qsTr("No conversations here") : qsTr("No conversations yet")
        actionText: root.browser.narrowed ? qsTr("Show all") : ""
        onTriggered: root.browser.choose("everything")
    }
    ActionMenu {
        id: choices

        onChosen: entry => root.browser.choose(entry)
    }
    ConversationMenu {
        id: menu

        actions: root.actions
    }
}
