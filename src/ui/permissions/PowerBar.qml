import QtQuick
import Cere.Controls
import Cere.Permissions

Rectangle {
    id: root

    required property AuthorityStore view

    objectName: "powerBar"
    visible: root.view.powerSummary !== ""
    implicitHeight: Math.ceil(row.implicitHeight) + 2 * Theme.spaceS
    radius: Theme.radiusCard
    color: Theme.wash(Theme.warning)
    Accessible.role: Accessible.AlertMessage
    Accessible.name: root.view.powerSummary

    Icon {
        id: icon

        x: Theme.spaceM
        anchors.verticalCenter: parent.verticalCenter
        name: "bolt"
        color: Theme.warning
    }
    ItemRow {
        id: row

        x: icon.x + icon.width + Theme.spaceS
        y: Theme.spaceS
        width: root.width - x - Theme.spaceS
        spacing: Theme.spaceXs
        text: root.view.powerSummary
        note: root.view.powerDetail

        IconButton {
            iconName: "shield"
            text: qsTr("Open Permissions")
            onClicked: root.view.centerRequested()
        }
        Button {
            objectName: "endPower"
            text: qsTr("End")
            Accessible.name: qsTr("End every power session")
            onClicked: root.view.endAllPower()
        }
    }
}
