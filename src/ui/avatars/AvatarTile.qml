import QtQuick
import QtQuick.Templates as T
import Cere.Controls
import Cere.Avatars

// One face in the gallery.
T.Button {
    id: root

    required property string avatarId
    required property string name
    required property var face
    required property color accent
    required property bool broken
    required property bool shown
    required property bool tried
    required property bool ringed
    required property int faceSize

    objectName: "avatar:" + root.avatarId
    text: root.name
    hoverEnabled: true
    focusPolicy: Qt.NoFocus
    Accessible.role: Accessible.RadioButton
    Accessible.checked: root.tried

    background: ControlGround {
        control: root
        color: root.tried ? Theme.surfaceRaised : "transparent"
        border.width: root.ringed ? 2 : 0
        border.color: Theme.accent
    }

    Rectangle {
        id: frame

        x: Math.round((root.width - width) / 2)
        y: Theme.spaceXs
        width: root.faceSize + 2 * Theme.spaceXs
        height: width
        radius: width / 2
        color: "transparent"
        border.width: root.tried ? 2 : 0
        border.color: root.accent

        Rectangle {
            anchors.fill: picture
            anchors.margins: 1
            radius: width / 2
            color: Theme.outline
        }
        StillImage {
            id: picture

            anchors.fill: parent
            anchors.margins: Theme.spaceXs
            image: root.face
        }
        Icon {
            anchors.centerIn: parent
            visible: root.broken
            name: "alert"
            color: Theme.danger
        }
        Rectangle {
            anchors.right: parent.right
            anchors.bottom: parent.bottom
            width: Theme.iconLarge
            height: width
            radius: width / 2
            visible: root.shown
            color: Theme.accent

            Icon {
                anchors.fill: parent
                anchors.margins: 3
                name: "check"
                color: Theme.textOnAccent
            }
        }
    }
    Caption {
        x: 2
        y: frame.y + frame.height + 2
        width: root.width - 2 * x
        horizontalAlignment: Text.AlignHCenter
        text: root.name
        color: root.tried ? Theme.text : Theme.textMuted
        Accessible.ignored: true
    }
}
