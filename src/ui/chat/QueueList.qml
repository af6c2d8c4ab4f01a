pragma ComponentBehavior: Bound

import QtQuick
import Cere.Controls
import Cere.Chat

// Messages that wait for the turn to end.
Rectangle {
    id: root

    required property QueueView queue
    property double editedId: 0
    signal done

    function stopEditing(): void {
        root.editedId = 0;
        root.queue.endEditing();
        root.done();
    }

    implicitHeight: rows.y + rows.height + Theme.spaceXs
    radius: Theme.radiusCard
    color: Theme.surface
    onVisibleChanged: root.editedId = 0

    Icon {
        id: icon

        x: Theme.spaceM
        y: Theme.spaceM
        name: "clock"
        color: root.queue.held ? Theme.warning : Theme.textMuted
    }
    Caption {
        id: summary

        x: icon.x + icon.width + Theme.spaceS
        y: icon.y
        width: hold.x - x - Theme.spaceS
        text: root.queue.summary
        font: Theme.captionStrongFont
        wrapMode: Text.Wrap
    }
    Button {
        id: hold

        objectName: "holdQueue"
        x: root.width - width - Theme.spaceXs
        y: Theme.spaceXs
        flat: true
        enabled: root.editedId === 0
        ink: root.queue.held ? Theme.accent : Theme.textMuted
        text: root.queue.held ? qsTr("Resume") : qsTr("Hold")
        onClicked: root.queue.hold(!root.queue.held)
    }
    Column {
        id: rows

        x: summary.x
        y: Math.max(hold.y + hold.height, Math.ceil(summary.y + summary.height) + Theme.spaceXs)
        width: root.width - x - Theme.spaceS

        Repeater {
            model: root.queue.messages

            Item {
                id: row

                required property double queuedId
                required property string message
                required property string excerpt
                readonly property bool editing: root.editedId === row.queuedId

                width: rows.width
                height: Math.max(Theme.controlHeight - Theme.spaceXs, editor.implicitHeight + Theme.spaceXs)

                Label {
                    y: Theme.spaceXs
                    width: edit.x - Theme.spaceS
                    visible: !row.editing
                    text: row.excerpt
                    horizontalAlignment: Text.AlignLeft
                }
                Lazy {
                    id: editor

                    width: edit.x - Theme.spaceS
                    component: row.editing ? box : null
                    onItemChanged: editor.item?.forceActiveFocus()
                }
                IconButton {
                    id: edit

                    objectName: "editQueued"
                    anchors.right: remove.left
                    small: true
                    iconName: row.editing ? "check" : "edit"
                    text: row.editing ? qsTr("Save") : qsTr("Edit")
                    onClicked: {
                        if (row.editing) {
                            (editor.item as TextBox).submitted();
                        } else {
                            root.queue.beginEditing();
                            root.editedId = row.queuedId;
                        }
                    }
                }
                IconButton {
                    id: remove

                    objectName: "removeQueued"
                    anchors.right: parent.right
                    small: true
                    iconName: "close"
                    text: qsTr("Remove from the queue")
                    onClicked: {
                        root.queue.remove(row.queuedId);
                        root.stopEditing();
                    }
                }
                Component {
                    id: box

                    TextBox {
                        id: input

                        padding: Theme.spaceS - 2
                        text: row.message
                        font: Theme.bodyFont
                        placeholderText: qsTr("Queued message")
                        Component.onCompleted: input.cursorPosition = input.length
                        onSubmitted: {
                            root.queue.edit(row.queuedId, input.text);
                            root.stopEditing();
                        }
                        Keys.onShortcutOverride: event => event.accepted = event.key === Qt.Key_Escape
                        Keys.onEscapePressed: root.stopEditing()

                        background: Rectangle {
                            radius: Theme.radiusControl
                            color: Theme.background
                            border.color: Theme.accent
                        }
                    }
                }
            }
        }
    }
}
