import QtQuick
import Cere.Controls
import Cere.Companion
import Cere.Workspace

// The head of the panel, and of a workspace that is too narrow for its sidebar.
Item {
    id: root

    required property CereWindow host
    required property string page
    required property bool expands
    readonly property bool isShort: root.host.height < Theme.controlHeight * 15
    readonly property int unread: root.host.conversations.unreadCount

    implicitHeight: Theme.controlHeightLarge + (root.isShort ? Theme.spaceM : Theme.spaceXl) + 1

    Portrait {
        id: portrait

        objectName: "portrait"
        x: Theme.spaceM
        y: Math.round((root.height - 1 - height) / 2)
        width: Theme.controlHeightLarge
        height: width
    }
    PageTitle {
        x: portrait.x + portrait.width + Theme.spaceXs
        width: buttons.x - x
        anchors.verticalCenter: portrait.verticalCenter
        host: root.host
        page: root.page
    }
    Row {
        id: buttons

        x: root.width - width - Theme.spaceS
        anchors.verticalCenter: portrait.verticalCenter

        IconButton {
            objectName: "new"
            iconName: "plus"
            text: qsTr("New conversation")
            onClicked: root.host.chat.startNew()
        }
        IconButton {
            objectName: "list"
            iconName: "list"
            text: root.unread > 0 ? qsTr("Conversations, %1 unread").arg(root.unread) : qsTr("Conversations")
            highlighted: root.page === "conversations"
            onClicked: root.host.navigation.toggle("conversations")

            Rectangle {
                x: parent.width - width - Theme.spaceXs
                y: Theme.spaceXs
                width: Theme.spaceS
                height: width
                visible: root.unread > 0
                radius: width / 2
                color: Theme.accent
            }
        }
        IconButton {
            id: more

            objectName: "pages"
            iconName: "more"
            text: qsTr("Go to")
            highlighted: root.page !== "chat" && root.page !== "conversations"
            onClicked: {
                menu.entries = root.host.navigation.menuEntries(root.host.extensions.pages, root.unread);
                menu.openAt(more);
            }
        }
        IconButton {
            objectName: "expand"
            visible: root.expands
            iconName: "expand"
            text: qsTr("Expand")
            onClicked: root.host.navigation.workspaceRequested()
        }
    }
    Divider {
        anchors.bottom: parent.bottom
        width: root.width
    }
    ActionMenu {
        id: menu

        onChosen: page => page === "search" ? root.host.search() : root.host.navigation.page = page
    }
}
