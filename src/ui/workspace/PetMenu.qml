import QtQuick
import QtQuick.Layouts
import Cere.Controls
import Cere.Workspace

// It cannot see clicks elsewhere on the desktop, so it closes once the pointer has left it alone.
Window {
    id: root

    required property Navigation navigation
    required property PetOptions options

    component Entry: Button {
        flat: true
        alignLeft: true
        Layout.fillWidth: true
    }
    component Switch: Entry {
        id: entry

        required property bool on

        Accessible.role: Accessible.CheckBox
        Accessible.checked: entry.on

        Toggle {
            anchors.right: parent.right
            anchors.rightMargin: Theme.spaceS
            anchors.verticalCenter: parent.verticalCenter
            on: entry.on
            Accessible.ignored: true
            onClicked: entry.clicked()
        }
    }
    component Rule: Divider {
        Layout.topMargin: Theme.spaceXs
        Layout.bottomMargin: Theme.spaceXs
    }

    width: Math.round(228 * Theme.scale)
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
                iconName: "home"
                text: qsTr("Go home")
                onClicked: root.options.homeRequested(false)
            }
            Entry {
                visible: root.options.hasOtherMonitors
                iconName: "monitor"
                text: qsTr("Go to the next monitor")
                onClicked: root.options.homeRequested(true)
            }
            Rule {}
            RowLayout {
                enabled: root.options.changeable
                spacing: 0
                Layout.leftMargin: Theme.spaceM

                Label {
                    text: qsTr("Size")
                    opacity: enabled ? 1 : 0.45
                    Layout.fillWidth: true
                }
                IconButton {
                    iconName: "minus"
                    text: qsTr("Smaller")
                    enabled: root.options.canShrink
                    onClicked: root.options.resize(-1)
                }
                Caption {
                    text: qsTr("%1%").arg(root.options.size)
                    horizontalAlignment: Text.AlignHCenter
                    Layout.preferredWidth: Theme.controlHeightLarge
                }
                IconButton {
                    iconName: "plus"
                    text: qsTr("Larger")
                    enabled: root.options.canGrow
                    onClicked: root.options.resize(1)
                }
            }
            Switch {
                text: root.options.canRoam ? qsTr("Roaming") : qsTr("Cannot roam here")
                enabled: root.options.changeable && root.options.canRoam
                on: root.options.roams
                onClicked: root.options.toggleRoaming()
            }
            Switch {
                text: qsTr("Always on top")
                enabled: root.options.changeable
                on: root.options.onTop
                onClicked: root.options.toggleOnTop()
            }
            Switch {
                text: qsTr("Quiet mode")
                enabled: root.options.changeable
                on: root.options.quiet
                onClicked: root.options.toggleQuiet()
            }
            Switch {
                text: qsTr("Reduced motion")
                enabled: root.options.changeable
                on: root.options.reducedMotion
                onClicked: root.options.toggleReducedMotion()
            }
            Rule {}
            Entry {
                iconName: "power"
                text: qsTr("Stop all work and quit")
                onClicked: root.navigation.quitRequested()
            }
        }
    }
}
