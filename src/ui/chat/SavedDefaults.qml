import QtQuick
import QtQuick.Layouts
import Cere.Controls
import Cere.Chat

RowLayout {
    id: root

    required property NewConversation view

    spacing: Theme.spaceL

    ColumnLayout {
        spacing: 2

        Label {
            text: qsTr("Saved defaults")
        }
        Caption {
            text: root.view.defaults !== "" ? root.view.defaults : qsTr("None. Turn on “Save as my defaults” as you start a conversation.")
            wrapMode: Text.Wrap
            Layout.fillWidth: true
        }
    }
    Button {
        enabled: root.view.defaults !== ""
        text: qsTr("Forget")
        onClicked: root.view.forgetDefaults()
    }
}
