pragma ComponentBehavior: Bound

import QtQuick
import Cere.Controls
import Cere.Permissions

Card {
    id: root

    required property PermissionCenter view

    title: qsTr("What it may do now")
    iconName: "shield"
    note: root.view.conversationId === "" ? qsTr("Start a conversation to see its access.") : ""
    error: root.view.errors.access ?? ""

    SwitchRow {
        width: root.innerWidth
        visible: root.view.isModel
        text: qsTr("Desktop tools")
        note: qsTr("Offer this model the categories that are on.")
        on: root.view.hasTools
        onToggled: root.view.setTools(!on)
    }
    Divider {
        width: root.innerWidth
        visible: root.view.isModel
    }
    Grid {
        id: rulings

        columns: root.innerWidth > Theme.readingWidth * 0.8 ? 2 : 1
        columnSpacing: Theme.spaceXxl
        rowSpacing: Theme.spaceS

        Repeater {
            model: root.view.access

            ItemRow {
                id: row

                required property string name
                required property string ruling
                required property string level

                width: Math.floor((root.innerWidth - (rulings.columns - 1) * rulings.columnSpacing) / rulings.columns)
                text: row.name
                Accessible.role: Accessible.ListItem
                Accessible.name: qsTr("%1: %2").arg(row.name).arg(row.ruling)

                LevelBadge {
                    text: row.ruling
                    level: row.level
                }
            }
        }
    }
    Button {
        x: -Theme.spaceS
        flat: true
        ink: Theme.accent
        horizontalPadding: Theme.spaceS
        text: qsTr("Choose categories")
        onClicked: root.view.settingsRequested()
    }
}
