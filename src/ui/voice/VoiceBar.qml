pragma ComponentBehavior: Bound

import QtQuick
import Cere.Controls
import Cere.Voice

// Above the message box: a recording, its text under review, or what went wrong. Only one is made at a time.
Item {
    id: root

    required property VoiceView view
    readonly property Dictation dictation: root.view.dictation
    readonly property bool listening: root.dictation.recording || root.dictation.transcribing

    implicitHeight: content.implicitHeight
    visible: content.component !== null

    Lazy {
        id: content

        width: root.width
        height: implicitHeight
        component: root.listening ? recording : root.dictation.reviewing ? review : root.dictation.problem !== "" || root.view.speech.problem !== "" ? problem : null
    }
    Component {
        id: recording

        RecordingBar {
            dictation: root.dictation
        }
    }
    Component {
        id: review

        TranscriptReview {
            dictation: root.dictation
        }
    }
    Component {
        id: problem

        VoiceProblem {
            view: root.view
        }
    }
}
