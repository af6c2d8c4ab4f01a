import QtQuick
import Cere.Controls
import Cere.History

Column {
    id: root

    required property ForkOffer view

    visible: root.view.agent !== ""
    spacing: Theme.spaceS

    Button {
        objectName: "fork"
        iconName: "branch"
        text: qsTr("Fork in %1").arg(root.view.agent)
        enabled: root.view.ready
        onClicked: root.view.fork()
    }
    Caption {
        width: root.width
        text: qsTr("A new conversation with the agent's whole history of this one, tool results included.")
        wrapMode: Text.Wrap
    }
    Banner {
        width: root.width
        text: root.view.problem
    }
}
