import QtQuick
import QtQuick.Layouts
import Cere.Controls
import Cere.Voice

Column {
    id: root

    required property EngineForm form

    visible: root.form.ownVoiceHelp !== ""
    spacing: 2

    Label {
        text: qsTr("Add your own voice")
    }
    Caption {
        width: root.width
        bottomPadding: Theme.spaceS
        text: root.form.ownVoiceError !== "" ? root.form.ownVoiceError : root.form.ownVoiceHelp
        color: root.form.ownVoiceError !== "" ? Theme.danger : Theme.textMuted
        wrapMode: Text.Wrap
    }
    RowLayout {
        width: root.width
        spacing: Theme.spaceS

        Field {
            id: path

            objectName: "ownVoice"
            placeholderText: qsTr("~/voices/…")
            invalid: root.form.ownVoiceError !== ""
            Accessible.name: qsTr("The voice's file")
            Layout.fillWidth: true
            onAccepted: root.form.addOwnVoice(path.text)
        }
        Button {
            enabled: path.length > 0
            text: qsTr("Add")
            onClicked: root.form.addOwnVoice(path.text)
        }
    }
    Connections {
        function onOwnVoiceAdded(): void {
            path.clear();
        }

        target: root.form
    }
}
