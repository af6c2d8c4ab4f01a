import QtQuick
import QtQuick.Templates as T
import Cere.Controls

// A titled dialog in the middle of its window. Its content exists only while it is open.
Floater {
    id: root

    property string title
    property int wantedWidth

    function show(title: string, content: Component, wide: bool): void {
        root.title = title;
        root.wantedWidth = Theme.readingWidth * (wide ? 1 : 0.6);
        body.component = content;
        root.open();
        body.forceActiveFocus();
    }

    parent: T.Overlay.overlay
    x: Math.round((parent.width - width) / 2)
    y: Math.round((parent.height - height) / 2)
    width: Math.min(root.wantedWidth, parent.width - 2 * Theme.spaceM)
    height: Math.min(body.y + body.implicitHeight + 2 * padding, parent.height - 2 * Theme.spaceM)
    padding: Theme.spaceL
    onClosed: body.component = null

    Item {
        anchors.fill: parent
        Accessible.role: Accessible.Dialog
        Accessible.name: root.title

        Label {
            width: close.x
            text: root.title
            font: Theme.headingFont
            elide: Text.ElideMiddle
        }
        IconButton {
            id: close

            objectName: "closeSheet"
            anchors.right: parent.right
            small: true
            iconName: "close"
            text: qsTr("Close")
            onClicked: root.close()
        }
        Lazy {
            id: body

            y: Theme.spaceXl + Theme.spaceM
            width: root.availableWidth
            height: root.availableHeight - y
        }
    }
    background: Rectangle {
        radius: Theme.radiusPanel - Theme.spaceXs
        color: Theme.surface
        border.color: Theme.outline
    }
}
