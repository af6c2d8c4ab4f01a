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
        sequence: "Escape"
        onActivated: root.hide()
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
                expression: root.chat.expression
            }
            PageTitle {
                chat: root.chat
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
                highlighted: pages.page === Navigation.Conversations
                onClicked: root.navigation.toggle(Navigation.Conversations)
            }
            IconButton {
                objectName: "settings"
                iconName: "settings"
                text: qsTr("Settings")
                highlighted: pages.page === Navigation.Settings
                onClicked: root.navigation.toggle(Navigation.Settings)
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
