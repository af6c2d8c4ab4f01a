pragma ComponentBehavior: Bound

import QtQuick
import Cere.Controls
import Cere.Settings
import Cere.Voice

Column {
    id: root

    required property EngineForm view
    readonly property VoiceDownload download: root.view.download
    readonly property SpeechControl speech: root.view.speech

    spacing: Theme.spaceL

    Repeater {
        model: root.view.rows

        SettingRow {
            width: root.width
            roomy: root.width > Theme.readingWidth * 0.7
            onEdited: value => root.view.set(key, value)
        }
    }
    Column {
        width: root.width
        visible: root.view.takesKey
        spacing: 2

        Label {
            text: qsTr("API key")
        }
        Caption {
            width: root.width
            bottomPadding: Theme.spaceS
            text: root.view.hasKey ? qsTr("One is saved. It is sent only to this address.") : qsTr("With one, your account's voices and models are listed here.")
            wrapMode: Text.Wrap
        }
        KeyField {
            width: root.width
            entry: root.view.keyEntry
            saved: root.view.hasKey
        }
    }
    Banner {
        width: root.width
        text: root.download.offered || root.download.running ? "" : root.view.problem
        tone: Theme.warning
        actionText: root.view.needsSetup ? qsTr("Set up…") : ""
        onTriggered: root.view.setUp()
    }
    DownloadBox {
        width: root.width
        download: root.download
    }
    Banner {
        width: root.width
        text: root.download.problem !== "" ? root.download.problem : root.speech.problem !== root.view.problem ? root.speech.problem : ""
    }
    OwnVoiceField {
        width: root.width
        form: root.view
    }
    Flow {
        width: root.width
        spacing: Theme.spaceS

        Button {
            objectName: "testVoice"
            iconName: root.speech.busy ? "stop" : "speaker"
            text: root.speech.busy ? qsTr("Stop") : qsTr("Test her voice")
            onClicked: root.speech.busy ? root.speech.stop() : root.speech.test()
        }
        RemoveButton {
            objectName: "removeVoice"
            visible: root.view.removableVoice !== ""
            label: qsTr("Remove this voice")
            subject: root.view.removableVoice
            onConfirmed: root.view.removeVoice()
        }
        RemoveButton {
            objectName: "removeEngine"
            visible: root.view.ownVoiceHelp !== "" && !root.view.needsSetup
            label: qsTr("Remove all downloads")
            subject: root.view.ownVoiceHelp
            onConfirmed: root.view.removeDownloads()
        }
    }
    Divider {
        width: root.width
    }
}
