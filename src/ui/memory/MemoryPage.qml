pragma ComponentBehavior: Bound

import QtQuick
import Cere.Controls
import Cere.Memory

// A project's memory. The header stays put, so that an error is seen wherever the list is scrolled to.
Item {
    id: root

    required property MemoryView view
    property bool roomy: false
    readonly property int columnWidth: Math.min(Theme.readingWidth, root.width - 2 * Theme.spaceL)
    readonly property string shown: !root.view.available ? "" : root.view.question !== "" ? "forget" : root.view.tab

    onShownChanged: scroller.contentY = 0

    EmptyState {
        anchors.centerIn: parent
        width: Math.min(root.columnWidth, Theme.readingWidth / 2)
        visible: !root.view.available
        iconName: "layers"
        text: qsTr("With memory on, each project remembers its conversations, on this computer and with no model needed.")
        actionText: qsTr("Turn memory on")
        onTriggered: root.view.setSwitch("memory.enabled", true)
    }
    Column {
        id: header

        x: Math.round((root.width - width) / 2)
        y: root.roomy ? Theme.spaceL : Theme.spaceS
        width: root.columnWidth
        spacing: Theme.spaceS

        Flow {
            width: header.width
            visible: root.view.available
            spacing: Theme.spaceS

            Picker {
                objectName: "memoryProject"
                width: header.width - (header.width > tabs.width + 5 * Theme.spaceXxl ? tabs.width + Theme.spaceS : 0)
                options: root.view.projects
                value: root.view.project
                label: root.view.projectName
                Accessible.name: qsTr("Project")
                onPicked: value => root.view.project = value
            }
            Row {
                id: tabs

                spacing: Theme.spaceXs

                MemoryTab {
                    view: root.view
                    tab: "records"
                    text: qsTr("Records")
                }
                MemoryTab {
                    view: root.view
                    tab: "review"
                    text: root.view.board.waiting.count > 0 ? qsTr("Review (%1)").arg(root.view.board.waiting.count) : qsTr("Review")
                }
                MemoryTab {
                    view: root.view
                    tab: "graph"
                    text: qsTr("Graph")
                }
                MemoryTab {
                    view: root.view
                    tab: "status"
                    text: qsTr("Status")
                }
            }
        }
        Banner {
            width: header.width
            text: root.view.available && !root.view.enabled ? qsTr("Memory is off. What it has is kept, and not recalled.") : ""
            tone: Theme.warning
            actionText: qsTr("Turn on")
            onTriggered: root.view.setSwitch("memory.enabled", true)
        }
        Banner {
            objectName: "memoryError"
            width: header.width
            text: root.view.error
            actionText: qsTr("Dismiss")
            onTriggered: root.view.dismissError()
        }
    }
    Scroller {
        id: scroller

        anchors.fill: parent
        anchors.topMargin: header.y + header.height + Theme.spaceXs
        visible: root.view.available

        Column {
            Lazy {
                width: root.columnWidth
                component: ({
                        records: records,
                        review: review,
                        graph: graph,
                        status: status,
                        evidence: evidence,
                        forget: forget
                    })[root.shown] ?? null
            }
        }
    }

    Component {
        id: records

        RecordsTab {
            view: root.view
        }
    }
    Component {
        id: review

        ReviewTab {
            view: root.view
        }
    }
    Component {
        id: graph

        GraphTab {
            view: root.view
        }
    }
    Component {
        id: status

        StatusTab {
            view: root.view
        }
    }
    Component {
        id: evidence

        EvidenceTab {
            view: root.view
        }
    }
    Component {
        id: forget

        ForgetQuestion {
            view: root.view
        }
    }
}
