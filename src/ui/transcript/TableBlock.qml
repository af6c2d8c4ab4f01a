import QtQuick
import QtQuick.Templates as T
import Cere.Controls
import Cere.Markdown
import Cere.Transcript

// A table that is too wide scrolls by its bar, a sideways wheel, or the arrow keys on the bar.
Item {
    id: root

    required property transcriptRow row
    readonly property bool wide: body.contentWidth > root.width

    function scrollBy(distance: real): void {
        bar.position = Math.max(0, Math.min(1 - bar.size, bar.position + distance / body.contentWidth));
    }

    implicitHeight: body.height + (root.wide ? bar.implicitHeight : 0)

    BlockView {
        id: body

        wrapWidth: root.width
        block: root.row.block
        scrollX: Math.round(bar.position * contentWidth)
        Accessible.role: Accessible.Table
        Accessible.name: block.text
    }
    ScrollBar {
        id: bar

        objectName: "tableBar"
        y: body.height
        width: root.width
        orientation: Qt.Horizontal
        size: root.wide ? root.width / body.contentWidth : 1
        activeFocusOnTab: true
        policy: T.ScrollBar.AlwaysOn
        Accessible.name: qsTr("Scroll the table")
        Keys.onLeftPressed: root.scrollBy(-Theme.spaceXxl * 2)
        Keys.onRightPressed: root.scrollBy(Theme.spaceXxl * 2)
    }
    WheelHandler {
        enabled: root.wide
        orientation: Qt.Horizontal
        acceptedDevices: PointerDevice.Mouse | PointerDevice.TouchPad
        onWheel: event => root.scrollBy(-(event.pixelDelta.x || event.angleDelta.x * 0.75))
    }
    WheelHandler {
        enabled: root.wide
        acceptedModifiers: Qt.ShiftModifier
        onWheel: event => root.scrollBy(-event.angleDelta.y * 0.75)
    }
}
