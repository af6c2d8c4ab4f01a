import QtQuick
import Cere.Controls
import Cere.Agents

Item {
    id: root

    required property TurnBar view

    visible: root.view.branch !== "" || root.view.changes !== "" || root.view.canSteer
    implicitHeight: Theme.controlHeight

    Icon {
        id: icon

        x: Theme.spaceS
        anchors.verticalCenter: parent.verticalCenter
        visible: root.view.branch !== ""
        name: "branch"
    }
    Caption {
        x: icon.x + icon.width + Theme.spaceXs
        width: action.x - x
        anchors.verticalCenter: parent.verticalCenter
        text: root.view.branch
    }
    Button {
        id: action

        objectName: root.view.canSteer ? "steer" : "changes"
        anchors.right: parent.right
        visible: text !== ""
        flat: true
        ink: Theme.accent
        iconName: root.view.canSteer ? "send" : "edit"
        text: root.view.canSteer ? qsTr("Steer this turn now") : root.view.changes
        onClicked: root.view.canSteer ? root.view.steer() : root.view.review()
    }
}
