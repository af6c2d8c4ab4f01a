import QtQuick
import QtQuick.Layouts
import Cere.Controls
import Cere.Workspace

// Roaming, docking and her homes.
Column {
    id: root

    required property PetOptions view

    spacing: Theme.spaceM

    RowLayout {
        width: root.width
        spacing: Theme.spaceL

        Column {
            spacing: 2
            Layout.fillWidth: true

            Label {
                text: qsTr("Roaming")
            }
            Caption {
                width: parent.width
                text: root.view.canRoam ? qsTr("She strolls after the pointer while nothing else is going on.") : qsTr("This desktop does not say where the pointer is, so she cannot follow it. Hyprland and X11 do.")
                color: root.view.canRoam ? Theme.textMuted : Theme.warning
                wrapMode: Text.Wrap
                Accessible.name: text
            }
        }
        Toggle {
            objectName: "pet.roams"
            text: qsTr("Roaming")
            enabled: root.view.canRoam
            on: root.view.roams
            onClicked: root.view.toggleRoaming()
        }
    }
    PetChoice {
        width: root.width
        label: qsTr("Dock at an edge")
        help: qsTr("She keeps to that edge of her monitor, wherever you drop her.")
        value: root.view.dock
        options: [
            {"value": "off", "label": qsTr("Off")},
            {"value": "left", "label": qsTr("Left")},
            {"value": "right", "label": qsTr("Right")},
            {"value": "top", "label": qsTr("Top")},
            {"value": "bottom", "label": qsTr("Bottom")}
        ]
        onPicked: value => root.view.chooseDock(value)
    }
    Caption {
        width: root.width
        text: qsTr("Where you drop her is her home on that monitor. Her menu sends her back there.")
        wrapMode: Text.Wrap
    }
}
