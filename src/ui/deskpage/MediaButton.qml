import QtQuick
import Cere.Controls
import Cere.Desk

// A press goes to the player that was shown when it began, even if another has taken its place since.
IconButton {
    id: root

    required property MediaView view
    required property string command
    property string target

    objectName: "media:" + root.command
    iconName: root.command
    onPressed: root.target = root.view.player
    onCanceled: root.target = ""
    onClicked: {
        root.view.press(root.target || root.view.player, root.command);
        root.target = "";
    }
}
