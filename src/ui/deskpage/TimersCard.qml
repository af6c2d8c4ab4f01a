pragma ComponentBehavior: Bound

import QtQuick
import Cere.Controls
import Cere.Desk

Card {
    id: root

    required property TimersView view

    function start(typed: string): void {
        if (root.view.start(typed, label.text)) {
            label.clear();
            length.clear();
        }
    }

    title: qsTr("Timers")
    iconName: "clock"
    note: root.view.problem
    error: root.view.error

    Repeater {
        model: root.view.timers

        ItemRow {
            id: row

            required property string timerId
            required property string label
            required property string remaining
            required property bool finished
            required property bool paused
            required property bool repeats

            width: root.innerWidth
            text: row.label

            Badge {
                visible: row.finished
                text: qsTr("Time is up")
                tone: Theme.warning
            }
            Label {
                visible: !row.finished
                text: row.remaining
                color: row.paused ? Theme.textMuted : Theme.accent
                font: Theme.codeFont
            }
            IconButton {
                small: true
                visible: !row.finished
                iconName: row.paused ? "play" : "pause"
                text: row.paused ? qsTr("Resume %1").arg(row.label) : qsTr("Pause %1").arg(row.label)
                onClicked: root.view.adjust(row.timerId, !row.paused, row.repeats)
            }
            IconButton {
                small: true
                highlighted: row.repeats
                iconName: "refresh"
                text: row.repeats ? qsTr("Stop repeating %1").arg(row.label) : qsTr("Repeat %1").arg(row.label)
                onClicked: root.view.adjust(row.timerId, row.paused, !row.repeats)
            }
            IconButton {
                small: true
                iconName: "close"
                text: row.finished ? qsTr("Dismiss %1").arg(row.label) : qsTr("Cancel %1").arg(row.label)
                onClicked: root.view.cancel(row.timerId)
            }
        }
    }
    Row {
        spacing: Theme.spaceS

        Field {
            id: label

            objectName: "timerLabel"
            width: root.innerWidth - length.width - starter.width - 2 * Theme.spaceS
            maximumLength: 120
            placeholderText: qsTr("Label")
            Accessible.name: qsTr("Timer label")
            onAccepted: length.forceActiveFocus()
        }
        Field {
            id: length

            objectName: "timerLength"
            width: Math.round(Theme.controlHeight * 2.6)
            placeholderText: qsTr("1h 30m")
            Accessible.name: qsTr("Timer length")
            onAccepted: root.start(text)
        }
        Button {
            id: starter

            enabled: length.length > 0
            text: qsTr("Start")
            onClicked: root.start(length.text)
        }
    }
    Flow {
        width: root.innerWidth
        spacing: Theme.spaceS - 2

        Repeater {
            model: [5, 10, 25, 60]

            Chip {
                required property int modelData

                text: qsTr("%1 min").arg(modelData)
                Accessible.checkable: false
                Accessible.name: qsTr("Start a timer for %1 minutes").arg(modelData)
                onClicked: root.start(String(modelData))
            }
        }
    }
}
