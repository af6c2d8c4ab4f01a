import QtQuick
import Cere.Controls

Rectangle {
    id: root

    property alias text: label.text
    property color tone: Theme.textMuted

    implicitWidth: Math.ceil(label.implicitWidth) + 2 * Theme.spaceS
    implicitHeight: Math.ceil(label.implicitHeight) + Theme.spaceXs
    radius: height / 2
    color: Theme.wash(root.tone)

    Caption {
        id: label

        anchors.centerIn: parent
        color: root.tone
        font: Theme.captionStrongFont
    }
}
