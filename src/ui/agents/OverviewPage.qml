pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import Cere.Controls
import Cere.Agents

Item {
    id: root

    required property OverviewView view

    Timer {
        interval: 1000
        repeat: true
        running: root.Window.visibility !== Window.Hidden && list.count > 0
        onTriggered: root.view.arrange()
    }
    ColumnLayout {
        x: Math.round((root.width - width) / 2)
        y: Theme.spaceM
        width: Math.min(Theme.readingWidth, root.width - 2 * Theme.spaceM)
        height: root.height - 2 * Theme.spaceM
        spacing: Theme.spaceS

        Label {
            text: root.view.summary === "" ? qsTr("Nothing needs you") : root.view.summary
            font: Theme.headingFont
            Layout.fillWidth: true
            Layout.leftMargin: Theme.spaceM
        }
        ListView {
            id: list

            clip: true
            pixelAligned: true
            boundsBehavior: Flickable.StopAtBounds
            model: root.view.rows
            Layout.fillWidth: true
            Layout.fillHeight: true
            T.ScrollBar.vertical: ScrollBar {}

            delegate: Column {
                id: row

                required property string entryId
                required property string heading
                required property string title
                required property string note
                required property bool terminal
                required property string status
                required property string tone
                required property string age

                width: list.width

                Caption {
                    width: row.width
                    visible: row.heading !== ""
                    text: row.heading
                    font: Theme.captionStrongFont
                    padding: Theme.spaceM
                    bottomPadding: Theme.spaceXs
                    elide: Text.ElideMiddle
                }
                ListEntry {
                    objectName: "overview:" + row.entryId
                    width: row.width
                    rightPadding: badge.width + 2 * Theme.spaceM
                    iconName: row.terminal ? "terminal" : "chat"
                    text: row.title
                    note: row.note
                    hint: row.age
                    Accessible.name: qsTr("%1, %2").arg(row.title).arg(row.status)
                    onClicked: root.view.choose(row.entryId)

                    Badge {
                        id: badge

                        x: row.width - width - Theme.spaceM
                        y: Math.round((parent.height - height) / 2)
                        width: Math.max(implicitWidth, 2 * Theme.controlHeight + Theme.spaceS)
                        text: row.status
                        tone: Theme[row.tone]
                    }
                }
            }

            EmptyState {
                anchors.centerIn: parent
                width: parent.width - 2 * Theme.spaceXl
                visible: list.count === 0
                iconName: "activity"
                text: qsTr("Today's conversations appear here, and so do agents that you start with “cere terminal codex” or “cere terminal claude”.")
            }
        }
        Banner {
            text: root.view.problem
            tone: root.view.asksTrust ? Theme.warning : Theme.danger
            actionText: root.view.asksTrust ? qsTr("Trust") : ""
            Layout.fillWidth: true
            onTriggered: root.view.trust()
        }
    }
}
