import QtQuick
import Cere.Controls

// An icon, one sentence and perhaps one action, for a list with nothing in it.
Column {
    id: root

    required property string iconName
    required property string text
    property string actionText
    signal triggered

    spacing: Theme.spaceM

    Icon {
        anchors.horizontalCenter: parent.horizontalCenter
        width: Theme.spaceXl
        height: Theme.spaceXl
        name: root.iconName
    }
    Label {
        width: root.width
        text: root.text
        color: Theme.textMuted
        wrapMode: Text.Wrap
        horizontalAlignment: Text.AlignHCenter
    }
    Button {
        anchors.horizontalCenter: parent.horizontalCenter
        visible: root.actionText !== ""
        text: root.actionText
        onClicked: root.triggered()
    }
}
