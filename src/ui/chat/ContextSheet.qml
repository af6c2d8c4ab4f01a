pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Layouts
import Cere.Controls
import Cere.Link
import Cere.Transcript
import Cere.Chat

Scroller {
    id: root

    required property ChatSession chat
    required property Extensions extensions

    padding: 0
    spacing: Theme.spaceM

    ContextView {
        id: context

        chat: root.chat
    }
    Column {
        spacing: Theme.spaceS + 2

        Repeater {
            model: context.facts

            Row {
                id: fact

                required property var modelData

                Label {
                    id: name

                    width: Theme.controlHeight * 3.5
                    text: fact.modelData.label
                    color: Theme.textMuted
                }
                Label {
                    width: root.width - name.width
                    text: fact.modelData.value
                    wrapMode: Text.Wrap
                }
            }
        }
    }
    Rectangle {
        visible: root.chat.fullness > 0
        implicitHeight: Theme.spaceS - 2
        radius: height / 2
        color: Theme.outline
        Layout.fillWidth: true
        Accessible.role: Accessible.ProgressBar
        Accessible.name: qsTr("The context is %1% full").arg(Math.round(root.chat.fullness * 100))

        Rectangle {
            width: Math.max(height, Math.round(parent.width * root.chat.fullness))
            height: parent.height
            radius: parent.radius
            color: root.chat.fullness > 0.85 ? Theme.warning : Theme.accent
        }
    }
    AttachmentStrip {
        visible: files.length > 0
        files: root.chat.draft.files
        removable: true
        Layout.preferredWidth: root.width
        onOpened: file => root.chat.preview.show(file.path, file.name)
        onRemoved: file => root.chat.draft.detach(file.id)
    }
    Caption {
        text: context.caveat
        wrapMode: Text.Wrap
        Layout.preferredWidth: root.width
    }
    // Unlike a layout, it leaves no gap for a card that has nothing to show.
    Column {
        spacing: root.spacing

        Repeater {
            model: root.extensions.contextCards

            Lazy {
                required property Mount modelData

                width: root.width
                mount: modelData
            }
        }
    }
}
