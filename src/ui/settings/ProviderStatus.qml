import QtQuick
import QtQuick.Layouts
import Cere.Controls

ColumnLayout {
    id: root

    required property bool ready
    required property bool checking
    required property string statusLabel
    required property string facts
    required property string problem
    signal checkRequested

    spacing: Theme.spaceS

    RowLayout {
        spacing: Theme.spaceS

        Badge {
            text: root.statusLabel
            tone: root.checking ? Theme.textMuted : root.ready ? Theme.success : Theme.warning
        }
        Caption {
            text: root.facts
            wrapMode: Text.Wrap
            verticalAlignment: Text.AlignVCenter
            Layout.fillWidth: true
        }
        IconButton {
            iconName: "refresh"
            text: qsTr("Check again")
            enabled: !root.checking
            onClicked: root.checkRequested()
        }
    }
    SelectableText {
        visible: text !== ""
        text: root.problem
        Layout.fillWidth: true
    }
    Divider {}
}
