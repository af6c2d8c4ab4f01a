import QtQuick
import QtQuick.Layouts
import Cere.Controls
import Cere.Workspace

// It cannot see clicks elsewhere on the desktop, so it closes once the pointer has left it alone.
Window {
    id: root

    required property Navigation navigation

    component Entry: Button {
        flat: true
        alignLeft: true
        Layout.fillWidth: true
    }

    width: 220
    height: entries.implicitHeight + 2 * Theme.spaceXs
    title: qsTr("Cere menu")
    color: "transparent"

    Timer {
        interval: 2500
        running: root.visible && !hover.hovered
        onTriggered: root.hide()
    }
    Rectangle {
        anchors.fill: parent
        radius: Theme.radiusCard
        color: Theme.surface
        border.color: Theme.outline

        HoverHandler {
            id: hover
        }
        ColumnLayout {
            id: entries

            anchors.fill: parent
            anchors.margins: Theme.spaceXs
            spacing: 0

            Entry {
                iconName: "expand"
                text: qsTr("Open the workspace")
                onClicked: root.navigation.workspaceRequested()
            }
            Entry {
                iconName: "hide"
                text: qsTr("Hide Cere")
                onClicked: root.navigation.hidePetRequested()
            }
            Entry {
                iconName: "power"
                text: qsTr("Stop all work and quit")
                onClicked: root.navigation.quitRequested()
            }
        }
    }
}
