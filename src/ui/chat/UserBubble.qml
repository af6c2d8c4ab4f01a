import QtQuick
import Cere.Controls

Item {
    id: root

    required property string text

    implicitHeight: bubble.height

    // Measures the text apart from its layout, which would otherwise feed back into its width.
    Label {
        id: unwrapped

        visible: false
        text: root.text
        font: Theme.messageFont
    }
    Rectangle {
        id: bubble

        anchors.right: parent.right
        width: Math.min(Math.ceil(unwrapped.implicitWidth) + 2 * Theme.spaceM + 2, Math.round(root.width * 0.88))
        height: body.height + 2 * Theme.spaceS
        radius: Theme.radiusCard
        color: Theme.wash(Theme.accent)

        SelectableText {
            id: body

            x: Theme.spaceM
            y: Theme.spaceS
            width: bubble.width - 2 * Theme.spaceM
            text: root.text
            font: Theme.messageFont
        }
    }
}
