import QtQuick
import QtQuick.Layouts
import Cere.Controls
import Cere.Settings

// What telemetry is doing, and exactly what it would tell a model.
ColumnLayout {
    id: root

    required property TelemetryView view

    visible: root.view.enabled
    spacing: Theme.spaceM

    Divider {
        Layout.fillWidth: true
    }
    RowLayout {
        spacing: Theme.spaceS

        Badge {
            text: root.view.paused ? qsTr("Paused") : root.view.problem !== "" ? qsTr("Degraded") : qsTr("Collecting")
            tone: root.view.paused ? Theme.textMuted : root.view.problem !== "" ? Theme.warning : Theme.success
        }
        Item {
            Layout.fillWidth: true
        }
        Button {
            text: root.view.paused ? qsTr("Resume") : qsTr("Pause")
            onClicked: root.view.setPaused(!root.view.paused)
        }
        Button {
            text: qsTr("Clear")
            enabled: !root.view.paused
            onClicked: root.view.clear()
        }
    }
    Caption {
        text: root.view.heardFromShell ? root.view.summary : qsTr("%1\nTo connect a shell, run cere-telemetry-hooks install fish (or bash, or zsh).").arg(root.view.summary)
        wrapMode: Text.Wrap
        Layout.fillWidth: true
    }
    Banner {
        text: root.view.problem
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
            text: root.view.preview !== "" ? root.view.preview : qsTr("Nothing at the moment.")
            color: root.view.preview !== "" ? Theme.text : Theme.textMuted
            font: root.view.preview !== "" ? Theme.codeFont : Theme.bodyFont
        }
    }
}
