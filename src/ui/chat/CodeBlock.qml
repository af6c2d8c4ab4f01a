import QtQuick
import QtQuick.Layouts
import Cere.Controls

Rectangle {
    id: root

    required property string code
    required property string language
    signal copyRequested

    implicitHeight: body.y + body.height + Theme.spaceM
    radius: Theme.radiusCard
    color: Theme.surface

    RowLayout {
        id: header

        x: Theme.spaceM
        y: Theme.spaceXs
        width: root.width - Theme.spaceM - Theme.spaceS

        Caption {
            text: root.language
            Layout.fillWidth: true
        }
        IconButton {
            small: true
            iconName: copied.running ? "check" : "copy"
            text: qsTr("Copy code")
            onClicked: {
                root.copyRequested();
                copied.restart();
            }
        }
    }
    SelectableText {
        id: body

        x: Theme.spaceM
        y: header.y + header.height
        width: root.width - 2 * Theme.spaceM
        text: root.code
        font: Theme.codeFont
    }
    Timer {
        id: copied

        interval: 1200
    }
}
