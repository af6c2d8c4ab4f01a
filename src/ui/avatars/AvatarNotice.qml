import QtQuick
import Cere.Controls
import Cere.Avatars

// Says that the saved avatar was set aside, and why.
Banner {
    id: root

    required property Casting view

    objectName: "avatarNotice"
    text: root.view.notice
    tone: Theme.warning
    actionText: qsTr("Choose")
    onTriggered: root.view.pickerRequested()
}
