import QtQuick
import QtQuick.Layouts
import Cere.Controls
import Cere.Chat
import Cere.Workspace

ColumnLayout {
    id: root

    required property ChatSession chat
    required property int page

    spacing: 1

    Label {
        text: root.page === Navigation.Settings ? qsTr("Settings") : root.page === Navigation.Conversations ? qsTr("Conversations") : root.chat.title
        font: Theme.strongFont
        Layout.fillWidth: true
    }
    Caption {
        visible: text !== ""
        text: root.page === Navigation.Chat ? root.chat.place : ""
        elide: Text.ElideMiddle
        Layout.fillWidth: true
    }
}
