import QtQuick
import Cere.Controls
import Cere.Voice

// Beside Send: the microphone, and the way to silence her.
Item {
    id: root

    required property VoiceView view

    implicitWidth: microphone.width + (root.view.speech.busy ? silence.width : 0)
    implicitHeight: microphone.height

    IconButton {
        id: silence

        objectName: "stopSpeaking"
        visible: root.view.speech.busy
        highlighted: true
        iconName: "mute"
        text: qsTr("Stop speaking")
        onClicked: root.view.speech.stop()
    }
    IconButton {
        id: microphone

        objectName: "pushToTalk"
        anchors.right: parent.right
        enabled: !root.view.dictation.transcribing
        highlighted: root.view.dictation.recording
        iconName: "mic"
        text: root.view.dictation.recording ? qsTr("Finish recording") : qsTr("Push to talk")
        onClicked: root.view.dictation.toggle()
    }
}
