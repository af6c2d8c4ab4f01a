import QtQuick
import QtQuick.Templates as T
import Cere.Controls
import Cere.Desk

Card {
    id: root

    required property VolumeView view

    title: qsTr("Volume")
    iconName: "speaker"
    note: root.view.problem || root.view.missing
    error: root.view.error

    Row {
        spacing: Theme.spaceS
        visible: root.view.problem === ""

        IconButton {
            id: mute

            iconName: root.view.muted ? "muted" : "speaker"
            highlighted: root.view.muted
            text: root.view.muted ? qsTr("Unmute") : qsTr("Mute")
            onClicked: root.view.toggleMute()
        }
        T.Slider {
            id: slider

            objectName: "volume"
            width: root.innerWidth - mute.width - level.width - 2 * Theme.spaceS
            height: Theme.controlHeight
            to: 100
            stepSize: 2
            snapMode: T.Slider.SnapAlways
            value: root.view.percent
            focusPolicy: Qt.StrongFocus
            Accessible.name: qsTr("Output volume")
            onMoved: root.view.setPercent(Math.round(value))

            background: Rectangle {
                y: (slider.height - height) / 2
                width: slider.width
                height: Theme.spaceXs
                radius: height / 2
                color: Theme.controlEdge

                Rectangle {
                    width: Math.round(slider.visualPosition * slider.width)
                    height: parent.height
                    radius: parent.radius
                    color: root.view.muted ? Theme.textMuted : Theme.accent
                }
            }
            handle: Rectangle {
                x: Math.round(slider.visualPosition * (slider.width - width))
                y: (slider.height - height) / 2
                width: Theme.spaceL
                height: width
                radius: width / 2
                color: root.view.muted ? Theme.textMuted : Theme.accent
                border.width: slider.visualFocus ? 2 : 0
                border.color: Theme.text
            }
        }
        Label {
            id: level

            anchors.verticalCenter: parent.verticalCenter
            width: Theme.controlHeightLarge
            text: qsTr("%1%").arg(root.view.percent)
            horizontalAlignment: Text.AlignRight
        }
    }
}
