import QtQuick
import QtQuick.Templates as T
import Cere.Controls
import Cere.Library
import Cere.Workspace

// The open page's name. A conversation's opens its menu.
Item {
    id: root

    required property CereWindow host
    required property string page
    readonly property var feature: root.host.extensions.page(root.page)
    readonly property bool hasMenu: root.page === "chat" && root.host.chat.conversationId !== ""
    readonly property string place: !root.hasMenu ? "" : (root.host.chat.temporary ? qsTr("Temporary · ") : "") + (root.host.chat.readOnly ? qsTr("Read-only · ") : "") + root.host.chat.place

    implicitHeight: Theme.controlHeightLarge + Theme.spaceXs

    T.AbstractButton {
        id: button

        objectName: "title"
        width: Math.min(root.width, Math.ceil(Math.max(name.implicitWidth + Theme.spaceL + Theme.spaceXs, where.implicitWidth)) + 2 * Theme.spaceS)
        height: root.height
        enabled: root.hasMenu
        hoverEnabled: true
        focusPolicy: Qt.TabFocus
        text: root.page === "settings" ? qsTr("Settings") : root.page === "conversations" ? qsTr("Conversations") : root.feature.title ?? root.host.chat.title
        onClicked: {
            menu.prepare(root.host.chat.conversationId);
            menu.openAtPoint(button, Qt.point(0, button.height + Theme.spaceXs));
        }

        background: ControlGround {
            control: button
        }

        Label {
            id: name

            x: Theme.spaceS
            y: Math.round((button.height - height - (root.place === "" ? 0 : where.height + 1)) / 2)
            width: Math.min(Math.ceil(implicitWidth), root.width - 2 * x - Theme.spaceL - Theme.spaceXs)
            text: button.text
            font: Theme.strongFont
            Accessible.role: Accessible.Heading
        }
        Icon {
            x: name.x + name.width + Theme.spaceXs
            anchors.verticalCenter: name.verticalCenter
            visible: root.hasMenu
            name: "down"
        }
        Caption {
            id: where

            x: name.x
            y: name.y + Math.ceil(name.height) + 1
            width: root.width - 2 * x
            text: root.place
            color: root.host.chat.temporary ? Theme.warning : Theme.textMuted
            elide: Text.ElideMiddle
        }
    }
    ConversationMenu {
        id: menu

        actions: root.host.conversationActions
    }
}
