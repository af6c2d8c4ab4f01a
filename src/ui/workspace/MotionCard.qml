pragma ComponentBehavior: Bound

import QtQuick
import Cere.Controls
import Cere.Companion
import Cere.Workspace

// A stage on which she plays any of her clips.
Column {
    id: root

    required property PetOptions view

    spacing: Theme.spaceM

    Banner {
        width: root.width
        text: preview.problem
        tone: Theme.warning
    }
    Rectangle {
        width: root.width
        height: preview.height + Theme.spaceS
        radius: Theme.radiusControl
        color: Theme.surfaceRaised

        MotionPreview {
            id: preview

            objectName: "motionPreview"
            x: Math.round((parent.width - width) / 2)
            intensity: root.view.intensity
            Accessible.role: Accessible.Animation
            Accessible.name: preview.chosenLabel
        }
    }
    Flow {
        width: root.width
        spacing: Theme.spaceXs

        Repeater {
            model: [
                {"clip": "hello", "label": qsTr("Wave")},
                {"clip": "think", "label": qsTr("Think")},
                {"clip": "explain", "label": qsTr("Present")},
                {"clip": "cheer", "label": qsTr("Celebrate")},
                {"clip": "timidBlush", "label": qsTr("Blush")},
                {"clip": "flail", "label": qsTr("Flail")}
            ]

            Button {
                required property var modelData

                objectName: "preview:" + modelData.clip
                text: modelData.label
                onClicked: preview.play(modelData.clip)
            }
        }
    }
    Picker {
        objectName: "allClips"
        width: root.width
        options: preview.clips
        value: preview.chosen
        label: preview.chosen === "" ? qsTr("All %1 clips").arg(preview.clips.length) : preview.chosenLabel
        Accessible.name: qsTr("Play a clip")
        onPicked: value => preview.play(value)
    }
}
