pragma ComponentBehavior: Bound

import QtQuick
import Cere.Controls
import Cere.Permissions

Card {
    id: root

    required property PermissionCenter view
    property var category: root.view.grantOptions[0]

    title: qsTr("Project grants")
    iconName: "lock"
    error: root.view.errors.grants ?? ""

    SwitchRow {
        width: root.innerWidth
        text: qsTr("Broad control")
        note: qsTr("Let a project use one category unasked, for a limited time. Turning this off ends every grant.")
        on: root.view.broad
        onToggled: root.view.setBroad(!on)
    }
    Divider {
        width: root.innerWidth
        visible: root.view.broad
    }
    Repeater {
        model: root.view.grants

        ItemRow {
            id: row

            required property string grantId
            required property string category
            required property string place
            required property string remaining

            width: root.innerWidth
            text: row.category
            note: qsTr("%1 left · %2").arg(row.remaining).arg(row.place)

            Button {
                text: qsTr("Revoke")
                Accessible.name: qsTr("Revoke %1").arg(row.category)
                onClicked: root.view.revoke(row.grantId)
            }
        }
    }
    Caption {
        width: root.innerWidth
        visible: root.view.broad
        topPadding: Theme.spaceXs
        text: root.view.project === "" ? qsTr("Choose a conversation that has a project.") : qsTr("Grant to %1").arg(root.view.project)
        font: Theme.captionStrongFont
    }
    Flow {
        width: root.innerWidth
        visible: root.view.broad && root.view.project !== ""
        spacing: Theme.spaceS

        Picker {
            width: Math.min(root.innerWidth, Theme.readingWidth * 0.32)
            options: root.view.grantOptions
            value: root.category.value
            label: root.category.label
            Accessible.name: qsTr("Category to grant")
            onActivated: index => root.category = root.view.grantOptions[index]
        }
        Row {
            spacing: Theme.spaceS

            Repeater {
                model: [[15, qsTr("For 15 min")], [60, qsTr("For 1 h")], [480, qsTr("For 8 h")]]

                Button {
                    required property var modelData

                    text: modelData[1]
                    onClicked: root.view.grant(root.category.value, modelData[0])
                }
            }
        }
    }
}
