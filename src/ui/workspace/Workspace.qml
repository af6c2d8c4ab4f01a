pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Layouts
import Cere.Controls
import Cere.Companion
import Cere.Workspace

CereWindow {
    id: root

    width: 1080
    height: 720
    minimumWidth: 680
    minimumHeight: 480
    title: qsTr("Cere")
    color: Theme.background
    onVisibleChanged: pages.takeFocus()

    Rectangle {
        id: sidebar

        width: Math.min(280, Math.round(root.width * 0.32))
        height: root.height
        color: Theme.surface

        ColumnLayout {
            anchors.fill: parent
            spacing: Theme.spaceS

            RowLayout {
                spacing: Theme.spaceM
                Layout.margins: Theme.spaceL
                Layout.bottomMargin: Theme.spaceS

                Portrait {
                    implicitWidth: Theme.controlHeightLarge
                    implicitHeight: Theme.controlHeightLarge
                    objectName: "portrait"
                }
                Label {
                    text: qsTr("Cere")
                    font: Theme.headingFont
                    Layout.fillWidth: true
                }
                IconButton {
                    iconName: "plus"
                    primary: true
                    text: qsTr("New conversation")
                    onClicked: root.chat.startNew()
                }
            }
            ConversationList {
                conversations: root.conversations
                openId: pages.page === "chat" ? root.chat.conversationId : ""
                Layout.fillWidth: true
                Layout.fillHeight: true
                onChosen: conversationId => root.chat.open(conversationId)
            }
            Row {
                Layout.margins: Theme.spaceS
                Layout.topMargin: 0

                Button {
                    objectName: "page:settings"
                    width: sidebar.width - 2 * Theme.spaceS - root.extensions.pages.length * Theme.controlHeight
                    flat: true
                    alignLeft: true
                    highlighted: pages.page === "settings"
                    iconName: "settings"
                    text: qsTr("Settings")
                    onClicked: root.navigation.toggle("settings")
                }
                Repeater {
                    model: root.extensions.pages

                    IconButton {
                        required property var modelData

                        objectName: "page:" + modelData.id
                        iconName: modelData.icon
                        text: modelData.title
                        highlighted: pages.page === modelData.id
                        onClicked: root.navigation.toggle(modelData.id)
                    }
                }
            }
        }
    }
    ColumnLayout {
        anchors.fill: parent
        anchors.leftMargin: sidebar.width
        spacing: 0

        RowLayout {
            Layout.minimumHeight: Theme.controlHeightLarge
            Layout.margins: Theme.spaceM
            Layout.leftMargin: Theme.spaceXl

            PageTitle {
                chat: root.chat
                extensions: root.extensions
                page: pages.page
            }
            DeleteControl {
                visible: pages.page === "chat" && root.chat.conversationId !== "" && !root.chat.busy
                subject: root.chat.conversationId
                onConfirmed: root.chat.remove()
            }
        }
        Divider {}
        Pages {
            id: pages

            host: root
            roomy: true
        }
    }
}
