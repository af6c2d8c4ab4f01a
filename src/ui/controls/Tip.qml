import QtQuick
import QtQuick.Templates as T
import Cere.Controls

T.ToolTip {
    id: root

    x: parent ? (parent.width - implicitWidth) / 2 : 0
    y: parent ? parent.height + Theme.spaceXs : 0
    implicitWidth: Math.min(Math.ceil(implicitContentWidth), Theme.readingWidth / 2) + leftPadding + rightPadding
    implicitHeight: implicitContentHeight + topPadding + bottomPadding
    margins: Theme.spaceS
    horizontalPadding: Theme.spaceS
    verticalPadding: Theme.spaceXs
    delay: 600
    closePolicy: T.Popup.NoAutoClose

    contentItem: Caption {
        text: root.text
        color: Theme.text
        wrapMode: Text.Wrap
    }
    background: Rectangle {
        radius: Theme.radiusChip
        color: Theme.surfaceRaised
        border.color: Theme.outline
    }
}
