import QtQuick
import QtQuick.Layouts
import Cere.Controls
import Cere.Voice

Rectangle {
    id: root

    required property VoiceView view
    readonly property bool ofDictation: root.view.dictation.problem !== ""
    readonly property string text: root.ofDictation ? root.view.dictation.problem : root.view.speech.problem

    function dismiss(): void {
        if (root.ofDictation)
            root.view.dictation.dismissProblem();
        else
            root.view.speech.dismissProblem();
    }

    objectName: "voiceProblem"
    implicitHeight: row.implicitHeight + 2 * Theme.spaceS
    radius: Theme.radiusCard
    color: Theme.wash(Theme.warning)
    Accessible.role: Accessible.AlertMessage
    Accessible.name: root.text

    RowLayout {
        id: row

        x: Theme.spaceM
        y: Theme.spaceS
        width: root.width - Theme.spaceM - Theme.spaceS
        spacing: Theme.spaceS

        Icon {
            name: root.ofDictation ? "mic" : "speaker"
            color: Theme.warning
        }
        Caption {
            text: root.text
            color: Theme.text
            wrapMode: Text.Wrap
            Layout.fillWidth: true
        }
        IconButton {
            small: true
            iconName: "settings"
            text: qsTr("Voice settings")
            onClicked: {
                root.view.openSettings(root.ofDictation ? "Push to talk" : "Voice");
                root.dismiss();
            }
        }
        IconButton {
            small: true
            iconName: "close"
            text: qsTr("Dismiss")
            onClicked: root.dismiss()
        }
    }
}
