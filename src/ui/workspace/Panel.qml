import QtQuick
import QtQuick.Layouts
import Cere.Controls
import Cere.Companion
import Cere.Workspace

CereWindow {
    id: root

    title: qsTr("Cere panel")
    color: "transparent"
    onVisibleChanged: pages.takeFocus()

    Shortcut {
        enabled: !pageMenu.visible
        sequence: "Escape"
        onActivated: root.hide()
    }
    ActionMenu {
        id: pageMenu

        entries: [
            {
                "id": "chat",
                "title": qsTr("Chat"),
                "icon": "chat"
            },
            ...root.extensions.pages,
            {
                "id": "settings",
                "title": qsTr("Settings"),
                "icon": "settings",
                "hint": "Ctrl+,"
            }
        ]
        onChosen: page => root.navigation.page = page
    }
    Rectangle {
        anchors.fill: parent
        radius: Theme.radiusPanel
        color: Theme.background
        border.color: Theme.outline
    }
    ColumnLayout {
        anchors.fill: parent
        anchors.margins: 1
        spacing: 0

        RowLayout {
            spacing: 0
            Layout.margins: Theme.spaceM
            Layout.rightMargin: Theme.spaceS

            Portrait {
                implicitWidth: Theme.controlHeightLarge
                implicitHeight: Theme.controlHeightLarge
                objectName: "portrait"
            }
            PageTitle {
                chat: root.chat
                extensions: root.extensions
                page: pages.page
                Layout.leftMargin: Theme.spaceM
                Layout.rightMargin: Theme.spaceXs
            }
            IconButton {
                objectName: "new"
                iconName: "plus"
                text: qsTr("New conversation")
                onClicked: root.chat.startNew()
            }
            IconButton {
                objectName: "list"
                iconName: "list"
                text: qsTr("Conversations")
                highlighted: pages.page === "conversations"
                onClicked: root.navigation.toggle("conversations")
            }
            IconButton {
                id: more

                objectName: "pages"
                iconName: "more"
                text: qsTr("Go to")
                highlighted: pages.page !== "chat" && pages.page !== "conversations"
                onClicked: pageMenu.openAt(more)
            }
            IconButton {
                objectName: "expand"
                iconName: "expand"
                text: qsTr("Expand")
                onClicked: root.navigation.workspaceRequested()
            }
        }
        Divider {}
        Pages {
            id: pages

            host: root
            roomy: false
        }
    }
}
