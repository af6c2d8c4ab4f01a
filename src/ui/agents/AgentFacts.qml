pragma ComponentBehavior: Bound

import QtQuick
import Cere.Controls
import Cere.Agents

Column {
    id: root

    required property AgentCard view

    visible: root.view.compacts || root.view.worktree !== "" || root.view.quotas.length > 0
    spacing: Theme.spaceS

    Repeater {
        model: root.view.quotas

        Label {
            required property string modelData

            width: root.width
            text: modelData
            wrapMode: Text.Wrap
        }
    }
    Button {
        objectName: "compact"
        visible: root.view.compacts
        enabled: root.view.idle
        iconName: "layers"
        text: qsTr("Compact the context")
        onClicked: root.view.compact()
    }
    SelectableText {
        width: root.width
        visible: root.view.worktree !== ""
        text: root.view.worktree
    }
    Button {
        objectName: "removeWorktree"
        visible: root.view.worktree !== ""
        enabled: root.view.idle
        iconName: "trash"
        text: qsTr("Remove the worktree")
        onClicked: root.view.removeWorktree(false)
    }
    Banner {
        width: root.width
        text: root.view.losses
        actionText: qsTr("Discard")
        onTriggered: root.view.removeWorktree(true)
    }
    Banner {
        width: root.width
        text: root.view.problem
    }
}
