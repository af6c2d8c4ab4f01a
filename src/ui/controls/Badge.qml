import QtQuick
import Cere.Controls

Rectangle {
    id: root

    property alias text: label.text
    property color tone: Theme.textMuted

    implicitWidth: label.implicitWidth + 2 * Theme.spaceS
    implicitHeight: label.implicitHeight + Theme.spaceXs
    radius: height / 2
    color: Theme.wash(root.tone)

    Caption {
        id: label

        anchors.centerIn: parent
        color: root.tone
        font: Theme.captionStrongFont
    }
}
