import QtQuick
import QtQuick.Layouts
import Cere.Controls

// Asks once, in place. The question lapses when its subject changes.
RowLayout {
    id: root

    required property string subject
    property bool asking: false
    signal confirmed

    spacing: Theme.spaceS
    onSubjectChanged: root.asking = false
    Layout.fillWidth: false

    IconButton {
        visible: !root.asking
        iconName: "trash"
        text: qsTr("Delete this conversation")
        onClicked: root.asking = true
    }
    Button {
        visible: root.asking
        text: qsTr("Delete for good")
        ink: Theme.danger
        onClicked: root.confirmed()
    }
    Button {
        visible: root.asking
        text: qsTr("Keep")
        onClicked: root.asking = false
    }
}
