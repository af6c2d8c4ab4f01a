import QtQuick
import QtQuick.Layouts
import Cere.Controls
import Cere.Link
import Cere.Chat

ColumnLayout {
    id: root

    required property ChatSession chat
    required property Extensions extensions
    required property string page

    spacing: 1

    Label {
        text: root.page === "settings" ? qsTr("Settings") : root.page === "conversations" ? qsTr("Conversations") : root.extensions.page(root.page).title ?? root.chat.title
        font: Theme.strongFont
        Layout.fillWidth: true
    }
    Caption {
        visible: text !== ""
        text: root.page === "chat" ? root.chat.place : ""
        elide: Text.ElideMiddle
        Layout.fillWidth: true
    }
}
