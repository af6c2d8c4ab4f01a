pragma ComponentBehavior: Bound

import QtQuick
import Cere.Controls
import Cere.Desk

Card {
    id: root

    required property WindowsView view

    title: qsTr("Windows and workspaces")
    iconName: "window"
    note: root.view.problem
    error: root.view.error

    Flow {
        width: root.innerWidth
        spacing: Theme.spaceS - 2

        Repeater {
            model: root.view.workspaces

            Chip {
                required property string name
                required property bool focused

                text: name
                on: focused
                Accessible.name: qsTr("Workspace %1").arg(name)
                onClicked: root.view.switchTo(name)
            }
        }
    }
    Column {
        Repeater {
            model: root.view.windows

            Row {
                id: row

                required property string windowId
                required property string title
                required property string application
                required property string workspace
                required property bool focused

                spacing: Theme.spaceXs

                IconEntry {
                    width: root.innerWidth - mover.width - row.spacing
                    text: row.title || row.application
                    note: qsTr("%1 · Workspace %2").arg(row.application).arg(row.workspace)
                    iconSource: row.application.replace(/\//g, "")
                    initial: row.application
                    current: row.focused
                    onClicked: root.view.focusWindow(row.windowId)
                }
                IconButton {
                    id: mover

                    objectName: "move:" + row.windowId
                    anchors.verticalCenter: parent.verticalCenter
                    iconName: "handoff"
                    text: qsTr("Move to a workspace")
                    onClicked: {
                        menu.window = row.windowId;
                        menu.entries = root.view.destinations(row.workspace);
                        menu.openAt(mover);
                    }
                }
            }
        }
    }
    ActionMenu {
        id: menu

        property string window

        onChosen: workspace => root.view.move(menu.window, workspace)
    }
}
