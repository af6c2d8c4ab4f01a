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
    KeyField {
        width: root.width
        visible: root.view.takesKey
        entry: root.view.keyEntry
        saved: root.view.hasKey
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
        Button {
            id: remove

            // The voice that a second click removes.
            property string doomed

            objectName: "removeVoice"
            visible: root.view.removableVoice !== ""
            flat: true
            iconName: "trash"
            ink: remove.doomed === root.view.removableVoice ? Theme.danger : Theme.textMuted
            text: remove.doomed === root.view.removableVoice ? qsTr("Really remove it?") : qsTr("Remove this voice")
            onClicked: {
                if (remove.doomed === root.view.removableVoice)
                    root.view.removeVoice();
                remove.doomed = remove.doomed === root.view.removableVoice ? "" : root.view.removableVoice;
            }
        }
    }
    Divider {
        width: root.width
    }
}
