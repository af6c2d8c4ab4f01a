pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import Cere.Controls
import Cere.Agents

Item {
    id: root

    required property ChangesView view

    ColumnLayout {
        anchors.fill: parent
        anchors.margins: Theme.spaceM
        spacing: Theme.spaceS

        RowLayout {
            spacing: 0

            IconButton {
                iconName: "left"
                text: qsTr("Earlier")
                enabled: root.view.hasEarlier
                onClicked: root.view.move(-1)
            }
            IconButton {
                iconName: "right"
                text: qsTr("Later")
                enabled: root.view.hasLater
                onClicked: root.view.move(1)
            }
            Label {
                text: root.view.heading
                font: Theme.strongFont
                Layout.fillWidth: true
                Layout.leftMargin: Theme.spaceS
            }
            Button {
                objectName: "undo"
                text: root.view.preview === "" ? root.view.undoLabel : qsTr("Cancel")
                enabled: root.view.canUndo
                onClicked: root.view.offerUndo(root.view.preview === "")
            }
        }
        ListView {
            id: files

            clip: true
            pixelAligned: true
            boundsBehavior: Flickable.StopAtBounds
            model: root.view.files
            Layout.fillWidth: true
            Layout.preferredHeight: Math.min(contentHeight, Math.round(root.height * 0.3))
            Layout.minimumHeight: count > 0 ? Theme.controlHeight : 0
            T.ScrollBar.vertical: ScrollBar {}

            delegate: ListEntry {
                required property var model

                objectName: "file:" + model.path
                width: files.width
                iconName: model.kind === "added" ? "plus" : model.kind === "deleted" ? "minus" : "edit"
                text: model.name
                note: model.note
                hint: model.counts
                current: model.path === root.view.path
                onClicked: root.view.choose(model.path)
            }
        }
        Banner {
            text: root.view.problem
            tone: Theme.warning
            Layout.fillWidth: true
        }
        Banner {
            text: root.view.preview
            tone: Theme.warning
            actionText: qsTr("Put back")
            Layout.fillWidth: true
            onTriggered: root.view.undo()
        }
        Rectangle {
            radius: Theme.radiusCard
            color: Theme.surface
            Layout.fillWidth: true
            Layout.fillHeight: true

            ListView {
                id: diff

                anchors.fill: parent
                anchors.margins: Theme.spaceS
                clip: true
                pixelAligned: true
                boundsBehavior: Flickable.StopAtBounds
                model: root.view.lines
                T.ScrollBar.vertical: ScrollBar {}

                delegate: Rectangle {
                    id: line

                    required property string modelData
                    readonly property string mark: line.modelData.charAt(0)

                    width: diff.width
                    height: Math.ceil(words.implicitHeight)
                    color: line.mark === "+" ? Theme.wash(Theme.success) : line.mark === "-" ? Theme.wash(Theme.danger) : "transparent"

                    Label {
                        id: words

                        width: line.width
                        padding: 1
                        leftPadding: Theme.spaceS
                        text: line.modelData
                        font: Theme.codeFont
                        color: line.mark === "@" || line.mark === "\\" ? Theme.textMuted : Theme.text
                        wrapMode: Text.WrapAnywhere
                    }
                }
            }
            EmptyState {
                anchors.centerIn: parent
                width: parent.width - 2 * Theme.spaceXl
                visible: files.count === 0 && root.view.problem === ""
                iconName: "file"
                text: qsTr("Files that an agent's turn changes appear here.")
            }
        }
    }
}
