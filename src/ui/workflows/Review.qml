import QtQuick
import Cere.Controls

// Exactly what would happen, with the button that does it.
Column {
    id: root

    required property string text
    required property string actionText
    signal accepted
    signal rejected

    visible: root.text !== ""
    spacing: Theme.spaceS
    onVisibleChanged: arrival.running = root.visible

    // A page scrolls to what has the focus, so it is taken once the layouts have made room.
    Timer {
        id: arrival

        interval: 50
        onTriggered: root.forceActiveFocus()
    }
    Rectangle {
        width: root.width
        height: shown.implicitHeight
        radius: Theme.radiusControl
        color: Theme.wash(Theme.accent)

        SelectableText {
            id: shown

            width: root.width
            padding: Theme.spaceM
            text: root.text
            Accessible.name: root.text
        }
    }
    Row {
        spacing: Theme.spaceS

        Button {
            primary: true
            text: root.actionText
            onClicked: root.accepted()
        }
        Button {
            flat: true
            text: qsTr("Cancel")
            onClicked: root.rejected()
        }
    }
}
