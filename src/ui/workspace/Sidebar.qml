pragma ComponentBehavior: Bound

import QtQuick
import Cere.Controls
import Cere.Companion
import Cere.Library
import Cere.Workspace

Rectangle {
    id: root

    required property CereWindow host
    required property string page

    color: Theme.surface

    Portrait {
        id: portrait

        objectName: "portrait"
        x: Theme.spaceL
        y: Theme.spaceM
        width: Theme.controlHeightLarge
        height: width
    }
    Label {
        x: portrait.x + portrait.width + Theme.spaceM
        width: start.x - x - Theme.spaceS
        anchors.verticalCenter: portrait.verticalCenter
        text: root.host.form.assistantName
        font: Theme.headingFont
    }
    IconButton {
        id: start

        objectName: "new"
        x: root.width - width - Theme.spaceM
        anchors.verticalCenter: portrait.verticalCenter
        iconName: "plus"
        primary: true
        text: qsTr("New conversation")
        onClicked: root.host.chat.startNew()
    }
    Column {
        id: places

        x: Theme.spaceS
        y: portrait.y + portrait.height + Theme.spaceM
        width: root.width - 2 * x

        ListEntry {
            objectName: "search"
            width: places.width
            iconName: "search"
            text: qsTr("Search")
            hint: "Ctrl+K"
            onClicked: root.host.search()
        }
        ListEntry {
            objectName: "page:inbox"
            width: places.width
            iconName: "inbox"
            text: qsTr("Inbox")
            current: root.page === "inbox"
            onClicked: root.host.navigation.toggle("inbox")

            Badge {
                x: parent.width - width - Theme.spaceS
                anchors.verticalCenter: parent.verticalCenter
                visible: root.host.conversations.unreadCount > 0
                text: root.host.conversations.unreadCount
                tone: Theme.accent
            }
        }
        ListEntry {
            objectName: "page:bookmarks"
            width: places.width
            iconName: "bookmark"
            text: qsTr("Bookmarks")
            current: root.page === "bookmarks"
            onClicked: root.host.navigation.toggle("bookmarks")
        }
    }
    ConversationList {
        y: places.y + places.height + Theme.spaceM
        width: root.width
        height: foot.y - y - Theme.spaceS
        browser: root.host.browser
        actions: root.host.conversationActions
        openId: root.page === "chat" ? root.host.chat.conversationId : ""
        onChosen: conversationId => root.host.chat.open(conversationId)
    }
    Divider {
        y: foot.y - Theme.spaceS
        width: root.width
    }
    Column {
        id: foot

        x: Theme.spaceS
        y: root.height - height - Theme.spaceS
        width: root.width - 2 * x

        Row {
            spacing: Math.floor((foot.width - pages.count * Theme.controlHeight) / Math.max(1, pages.count - 1))

            Repeater {
                id: pages

                model: root.host.extensions.pages

                IconButton {
                    required property var modelData

                    objectName: "page:" + modelData.id
                    iconName: modelData.icon
                    text: modelData.title
                    highlighted: root.page === modelData.id
                    onClicked: root.host.navigation.toggle(modelData.id)
                }
            }
        }
        ListEntry {
            objectName: "page:settings"
            width: foot.width
            iconName: "settings"
            text: qsTr("Settings")
            current: root.page === "settings"
            onClicked: root.host.navigation.toggle("settings")
        }
    }
}
