import QtQuick
import Cere.Controls
import Cere.Workspace

CereWindow {
    id: root

    title: qsTr("Cere panel")
    color: "transparent"
    onVisibleChanged: pages.takeFocus()

    Rectangle {
        anchors.fill: parent
        radius: Theme.radiusPanel
        color: Theme.background
        border.color: Theme.outline

        Shortcut {
            sequence: "Escape"
            onActivated: root.hide()
        }
    }
    CompactHeader {
        id: header

        x: 1
        y: 1
        width: root.width - 2
        host: root
        page: pages.page
        expands: true
    }
    Pages {
        id: pages

        anchors.fill: parent
        anchors.margins: 1
        anchors.topMargin: header.y + header.height
        host: root
        roomy: false
    }
}
