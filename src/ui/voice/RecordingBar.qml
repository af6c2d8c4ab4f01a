pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Layouts
import Cere.Controls
import Cere.Voice

Rectangle {
    id: root

    required property Dictation dictation

    implicitHeight: Theme.controlHeight + 2 * Theme.spaceS
    radius: Theme.radiusCard
    color: Theme.surface

    RowLayout {
        anchors.fill: parent
        anchors.margins: Theme.spaceS
        anchors.leftMargin: Theme.spaceM
        spacing: Theme.spaceS

        Icon {
            name: "mic"
            color: root.dictation.recording ? Theme.danger : Theme.textMuted
        }
        Caption {
            text: root.dictation.progress
            color: Theme.text
            Layout.minimumWidth: Theme.controlHeight * 2
        }
        Item {
            id: meter

            readonly property int bars: Math.floor(meter.width / Theme.spaceXs / 1.5)
            readonly property list<real> levels: root.dictation.levels

            objectName: "levelMeter"
            Accessible.role: Accessible.ProgressBar
            Accessible.name: qsTr("Microphone level")
            Layout.fillWidth: true
            Layout.fillHeight: true

            Repeater {
                model: root.dictation.recording ? meter.bars : 0

                // The newest is at the right.
                Rectangle {
                    required property int index
                    readonly property int at: meter.levels.length - 1 - index

                    x: Math.round(meter.width - (index + 1) * Theme.spaceXs * 1.5)
                    y: (meter.height - height) / 2
                    width: Theme.spaceXs - 1
                    height: 2 * Math.max(1, Math.round((at < 0 ? 0 : meter.levels[at]) * Theme.spaceM))
                    radius: 1
                    color: at < 0 ? Theme.outline : Theme.accent
                }
            }
        }
        Button {
            objectName: "finishRecording"
            visible: root.dictation.recording
            primary: true
            text: qsTr("Done")
            onClicked: root.dictation.toggle()
        }
        IconButton {
            small: true
            iconName: "close"
            text: qsTr("Discard the recording")
            onClicked: root.dictation.dismiss()
        }
    }
}
