import QtQuick
import QtQuick.Layouts
import Cere.Controls
import Cere.Settings

// What telemetry is doing, and exactly what it would tell a model.
ColumnLayout {
    id: root

    required property TelemetryView telemetry

    visible: root.telemetry.enabled
    spacing: Theme.spaceM
    Component.onCompleted: root.telemetry.open()
    Component.onDestruction: root.telemetry.close()

    Divider {
        Layout.fillWidth: true
    }
    RowLayout {
        spacing: Theme.spaceS

        Badge {
            text: root.telemetry.paused ? qsTr("Paused") : root.telemetry.problem !== "" ? qsTr("Degraded") : qsTr("Collecting")
            tone: root.telemetry.paused ? Theme.textMuted : root.telemetry.problem !== "" ? Theme.warning : Theme.success
        }
        Item {
            Layout.fillWidth: true
        }
        Button {
            text: root.telemetry.paused ? qsTr("Resume") : qsTr("Pause")
            onClicked: root.telemetry.setPaused(!root.telemetry.paused)
        }
        Button {
            text: qsTr("Clear")
            enabled: !root.telemetry.paused
            onClicked: root.telemetry.clear()
        }
    }
    Caption {
        text: root.telemetry.heardFromShell ? root.telemetry.summary : qsTr("%1\nTo connect a shell, run cere-telemetry-hooks install fish (or bash, or zsh).").arg(root.telemetry.summary)
        wrapMode: Text.Wrap
        Layout.fillWidth: true
    }
    Banner {
        text: root.telemetry.problem
        tone: Theme.warning
        Layout.fillWidth: true
    }
    Label {
        text: qsTr("What a model would get in the latest project")
        wrapMode: Text.Wrap
        Layout.fillWidth: true
    }
    Rectangle {
        implicitHeight: preview.implicitHeight
        radius: Theme.radiusControl
        color: Theme.background
        Layout.fillWidth: true

        SelectableText {
            id: preview

            width: parent.width
            padding: Theme.spaceM
            text: root.telemetry.preview !== "" ? root.telemetry.preview : qsTr("Nothing at the moment.")
            color: root.telemetry.preview !== "" ? Theme.text : Theme.textMuted
            font: root.telemetry.preview !== "" ? Theme.codeFont : Theme.bodyFont
        }
    }
}
