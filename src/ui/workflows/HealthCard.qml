pragma ComponentBehavior: Bound

import QtQuick
import Cere.Controls
import Cere.Workflows

Column {
    id: root

    required property HealthView view
    property bool exporting: false
    readonly property var areas: ({
            "storage": qsTr("Storage"),
            "stop": qsTr("Stop"),
            "provider": qsTr("Provider"),
            "signIn": qsTr("Sign-in"),
            "protocol": qsTr("Protocol"),
            "network": qsTr("Network"),
            "memory": qsTr("Memory"),
            "speech": qsTr("Speech"),
            "program": qsTr("Program")
        })

    spacing: Theme.spaceS

    Label {
        text: qsTr("Health and recovery")
    }
    Remark {
        width: root.width
        text: qsTr("Looks at providers, memory, speech and the programs that Cere uses. No model is called.")
    }
    Flow {
        width: root.width
        spacing: Theme.spaceS

        Button {
            objectName: "checkHealth"
            enabled: !root.view.busy
            text: root.view.busy ? qsTr("Checking…") : qsTr("Check now")
            onClicked: root.view.check()
        }
        Button {
            flat: true
            visible: root.view.diagnostics !== ""
            text: qsTr("Export diagnostics…")
            onClicked: root.exporting = true
        }
    }
    Review {
        width: root.width
        text: root.exporting ? root.view.diagnostics.trim() : ""
        actionText: qsTr("Save as ~/cere-diagnostics.txt")
        onRejected: root.exporting = false
        onAccepted: {
            root.exporting = false;
            root.view.saveDiagnostics("~/cere-diagnostics.txt");
        }
    }
    Remark {
        width: root.width
        text: root.view.remark
    }
    Banner {
        width: root.width
        text: root.view.error
    }
    Repeater {
        model: root.view.findings

        ItemRow {
            id: row

            required property var modelData
            readonly property string level: row.modelData.level

            width: root.width
            text: row.modelData.subject
            note: row.modelData.text
            wraps: true

            Badge {
                text: row.level === "fine" ? qsTr("Fine") : row.level === "problem" ? root.areas[row.modelData.area] : row.level === "unknown" ? qsTr("No answer") : qsTr("Not set up")
                tone: row.level === "fine" ? Theme.success : row.level === "problem" ? Theme.danger : row.level === "unknown" ? Theme.warning : Theme.textMuted
            }
            IconButton {
                small: true
                visible: row.modelData.setting !== ""
                iconName: "settings"
                text: qsTr("Settings for %1").arg(row.text)
                onClicked: root.view.settingRequested(row.modelData.setting)
            }
        }
    }
}
