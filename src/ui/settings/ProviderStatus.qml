pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Layouts
import Cere.Controls
import Cere.Link

ColumnLayout {
    id: root

    required property bool ready
    required property bool checking
    required property string statusLabel
    required property string facts
    required property string problem
    required property bool dormant
    required property KeyEntry keyEntry
    required property bool takesKey
    required property bool keySaved
    signal checkRequested

    spacing: Theme.spaceS

    RowLayout {
        spacing: Theme.spaceS

        Badge {
            text: root.statusLabel
            tone: root.checking || root.dormant ? Theme.textMuted : root.ready ? Theme.success : Theme.warning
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
        visible: text !== "" && !root.dormant
        text: root.problem
        Layout.fillWidth: true
    }
    Repeater {
        model: root.takesKey ? 1 : 0

        KeyField {
            entry: root.keyEntry
            saved: root.keySaved
            Layout.bottomMargin: Theme.spaceXs
        }
    }
    Divider {}
}
