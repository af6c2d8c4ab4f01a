import QtQuick
import Cere.Controls

// Escape clears it before it closes anything.
Field {
    id: root

    leftPadding: Theme.spaceM + Theme.iconSmall + Theme.spaceS
    Accessible.name: root.placeholderText
    Accessible.searchEdit: true
    Keys.onShortcutOverride: event => event.accepted = event.key === Qt.Key_Escape && root.length > 0
    Keys.onEscapePressed: event => {
        event.accepted = root.length > 0;
        root.clear();
    }

    Icon {
        x: Theme.spaceM
        anchors.verticalCenter: parent.verticalCenter
        name: "search"
    }
}
