pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import Cere.Controls
import Cere.History

Item {
    id: root

    required property ImportView view

    ColumnLayout {
        x: Math.round((root.width - width) / 2)
        y: Theme.spaceM
        width: Math.min(Theme.readingWidth, root.width - 2 * Theme.spaceM)
        height: root.height - 2 * Theme.spaceM
        spacing: Theme.spaceS

        RowLayout {
            spacing: Theme.spaceXs

            Repeater {
                model: root.view.agents

                Button {
                    required property var modelData

                    objectName: "history:" + modelData.value
                    text: modelData.label
                    flat: true
                    highlighted: modelData.value === root.view.agent
                    ink: highlighted ? Theme.accent : Theme.textMuted
                    Accessible.role: Accessible.PageTab
                    Accessible.selected: highlighted
                    onClicked: root.view.show(modelData.value)
                }
            }
            SearchField {
                id: search

                placeholderText: qsTr("Filter")
                Layout.fillWidth: true
                Layout.leftMargin: Theme.spaceS
                onTextChanged: root.view.filter(text)
            }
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

            delegate: ListEntry {
                required property string pastId
                required property string title
                required property string place
                required property bool taken

                width: list.width
                text: title
                note: place
                hint: taken ? qsTr("In Cere") : ""
                current: pastId === root.view.chosenId
                onClicked: root.view.choose(pastId)
            }

            EmptyState {
                anchors.centerIn: parent
                width: parent.width - 2 * Theme.spaceXl
                visible: list.count === 0 && root.view.problem === ""
                iconName: search.length > 0 ? "search" : "clock"
                text: (root.view.busy ? qsTr("Reading the history of %1…") : search.length > 0 ? qsTr("No conversation with %1 matches.") : qsTr("%1 has no past conversations on this computer.")).arg(root.view.agentName)
            }
        }
        Banner {
            text: root.view.problem
            actionText: root.view.chosenId === "" ? qsTr("Retry") : ""
            Layout.fillWidth: true
            onTriggered: root.view.show(root.view.agent)
        }
        ImportConfirmation {
            visible: root.view.chosenId !== ""
            view: root.view
            Layout.fillWidth: true
        }
    }
}
