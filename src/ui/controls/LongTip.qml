import QtQuick
import Cere.Controls

// A tooltip that wraps.
Tip {
    id: root

    implicitWidth: Math.min(Theme.readingWidth / 2, Math.ceil(implicitContentWidth) + leftPadding + rightPadding)

    contentItem: Caption {
        text: root.text
        color: Theme.text
        wrapMode: Text.Wrap
    }
}
