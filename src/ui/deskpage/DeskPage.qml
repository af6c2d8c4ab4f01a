pragma ComponentBehavior: Bound

import QtQuick
import Cere.Controls
import Cere.Desk

FocusScope {
    id: root

    required property DeskView view
    property bool roomy
    readonly property bool shown: root.visible && root.Window.visibility !== Window.Hidden && root.Window.visibility !== Window.Minimized
    readonly property int pageWidth: Math.min(Math.round(Theme.readingWidth * 1.4), root.width - 2 * Theme.spaceL)
    readonly property bool listsApplications: root.view.filter === "applications"

    focus: true
    onShownChanged: root.view.setShown(root, root.shown)
    Component.onCompleted: root.view.setShown(root, root.shown)
    Component.onDestruction: root.view.setShown(root, false)

    Column {
        id: head

        x: Math.round((root.width - root.pageWidth) / 2)
        y: Theme.spaceL
        spacing: Theme.spaceM

        SearchField {
            objectName: "deskSearch"
            width: root.pageWidth
            focus: true
            text: root.view.query
            placeholderText: qsTr("Search actions, applications and windows")
            onTextChanged: root.view.query = text
            onAccepted: {
                if (root.view.applications.listed)
                    root.view.applications.launchBestMatch();
            }
        }
        Flow {
            width: root.pageWidth
            spacing: Theme.spaceS - 2
            Accessible.role: Accessible.PageTabList

            Repeater {
                model: [["all", qsTr("All")], ["applications", qsTr("Applications")], ["windows", qsTr("Windows")], ["sound", qsTr("Sound")], ["timers", qsTr("Timers")], ["files", qsTr("Files and capture")], ["scripts", qsTr("Scripts")]]

                Chip {
                    required property var modelData

                    objectName: "filter:" + modelData[0]
                    text: modelData[1]
                    on: root.view.filter === modelData[0]
                    onClicked: root.view.filter = modelData[0]
                }
            }
        }
    }
    Lazy {
        anchors.fill: parent
        anchors.topMargin: head.y + head.height + Theme.spaceM
        component: root.view.empty ? nothing : root.listsApplications ? grid : null
    }
    DeskCards {
        anchors.fill: parent
        anchors.topMargin: head.y + head.height + Theme.spaceM
        visible: !root.view.empty && !root.listsApplications
        view: root.view
        roomy: root.roomy
        pageWidth: root.pageWidth
    }

    Component {
        id: grid

        ApplicationGrid {
            view: root.view.applications
            pageWidth: root.pageWidth
        }
    }
    Component {
        id: nothing

        Item {
            EmptyState {
                y: Theme.spaceXxl
                width: parent.width
                iconName: "search"
                text: qsTr("Nothing here matches that.")
                actionText: qsTr("Show everything")
                onTriggered: {
                    root.view.query = "";
                    root.view.filter = "all";
                }
            }
        }
    }
}
