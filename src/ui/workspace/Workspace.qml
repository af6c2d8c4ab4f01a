pragma ComponentBehavior: Bound

import QtQuick
import Cere.Controls
import Cere.Workspace

CereWindow {
    id: root

    readonly property bool roomy: root.width >= Theme.readingWidth

    width: Math.min(1080 * Theme.scale, Screen.width - 2 * Theme.spaceL)
    height: Math.min(720 * Theme.scale, Screen.height - 4 * Theme.spaceXl)
    minimumWidth: 360
    minimumHeight: 320
    title: qsTr("Cere")
    color: Theme.background
    onVisibleChanged: pages.takeFocus()

    Lazy {
        id: side

        width: root.roomy ? Theme.controlHeight * 8.5 : 0
        height: root.height
        component: root.roomy ? sidebar : null
    }
    Lazy {
        id: head

        x: side.width
        width: root.width - x
        component: root.roomy ? wideHeader : compactHeader
    }
    Pages {
        id: pages

        anchors.fill: parent
        anchors.leftMargin: side.width
        anchors.topMargin: head.height
        host: root
        roomy: root.roomy
    }

    Component {
        id: sidebar

        Sidebar {
            host: root
            page: pages.page
        }
    }
    Component {
        id: compactHeader

        CompactHeader {
            host: root
            page: pages.page
            expands: false
        }
    }
    Component {
        id: wideHeader

        Item {
            implicitHeight: Theme.controlHeightLarge + Theme.spaceXl + 1

            PageTitle {
                x: Theme.spaceL
                y: Theme.spaceM - 2
                width: parent.width - 2 * x
                host: root
                page: pages.page
            }
            Divider {
                anchors.bottom: parent.bottom
                width: parent.width
            }
        }
    }
}
