pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Templates as T
import Cere.Controls
import Cere.Link
import Cere.Transcript
import Cere.Chat

Rectangle {
    id: root

    required property ChatSession chat
    required property Extensions extensions
    // On a short screen, the model and Context are in More.
    required property bool folded
    required property int tallestText
    readonly property Draft draft: root.chat.draft
    readonly property bool sendable: input.length > 0 || input.preeditText !== "" || root.draft.files.length > 0
    signal attachRequested
    signal contextRequested
    signal moreRequested(Item button)

    // Forced focus would set the caret blinking even in a hidden window.
    function takeFocus(): void {
        if (root.Window.active)
            input.forceActiveFocus();
        else
            input.focus = true;
    }
    function type(text: string): void {
        root.takeFocus();
        input.insert(input.cursorPosition, text);
    }

    implicitHeight: bar.y + bar.height + Theme.spaceS
    radius: Theme.radiusCard + Theme.spaceXs
    color: Theme.surface
    border.color: input.activeFocus ? Theme.accent : Theme.controlEdge

    Connections {
        function onReplaced(): void {
            input.takeSelection();
        }

        target: root.draft
    }
    Flickable {
        id: files

        x: Theme.spaceS
        y: Theme.spaceS
        width: root.width - 2 * x
        height: Math.min(contentHeight, root.tallestText * 0.65)
        contentHeight: strip.files.length > 0 ? strip.height : 0
        clip: true
        boundsBehavior: Flickable.StopAtBounds
        T.ScrollBar.vertical: ScrollBar {}

        AttachmentStrip {
            id: strip

            width: files.width
            files: root.draft.files
            removable: true
            onOpened: file => root.chat.preview.show(file.path, file.name)
            onRemoved: file => {
                root.takeFocus();
                root.draft.detach(file.id);
            }
        }
    }
    Flickable {
        id: text

        y: files.height > 0 ? files.y + files.height : 0
        width: root.width
        height: Math.min(input.implicitHeight, root.tallestText)
        clip: true
        boundsBehavior: Flickable.StopAtBounds
        T.ScrollBar.vertical: ScrollBar {}

        T.TextArea.flickable: TextBox {
            id: input

            function takeSelection(): void {
                input.select(Math.min(root.draft.anchor, input.length), Math.min(root.draft.cursor, input.length));
            }

            objectName: "messageBox"
            padding: Theme.spaceM
            bottomPadding: Theme.spaceS
            focus: true
            text: root.draft.text
            placeholderText: root.chat.busy ? qsTr("Queue a message") : root.chat.providerName === "" ? qsTr("Write a message") : qsTr("Message %1").arg(root.chat.providerName)
            onTextChanged: root.draft.text = input.text
            onSubmitted: root.chat.send()
            // The other window's box may have had the keyboard since.
            onActiveFocusChanged: {
                if (input.activeFocus && input.focusReason !== Qt.MouseFocusReason)
                    input.takeSelection();
                else if (!input.activeFocus)
                    root.draft.noteSelection(input.cursorPosition === input.selectionStart ? input.selectionEnd : input.selectionStart, input.cursorPosition);
            }
            Keys.onPressed: event => event.accepted = event.matches(StandardKey.Paste) && root.draft.attachClipboard()
        }
    }
    // Not a layout: in Qt 6.4, one can miss a child that appears while its window is hidden.
    Item {
        id: bar

        x: Theme.spaceS - 2
        y: text.y + text.height
        width: root.width - x - Theme.spaceS
        height: Theme.controlHeight

        IconButton {
            id: attach

            objectName: "attach"
            visible: !root.chat.temporary
            iconName: "attach"
            text: qsTr("Attach a file")
            onClicked: root.attachRequested()
        }
        ModelPickers {
            x: attach.visible ? attach.width : 0
            visible: !root.folded
            chat: root.chat
            room: buttons.x - x
            onDone: root.takeFocus()
        }
        Row {
            id: buttons

            anchors.right: parent.right

            Repeater {
                model: root.extensions.composerButtons

                Lazy {
                    required property Mount modelData

                    mount: modelData
                }
            }
            IconButton {
                objectName: "context"
                visible: !root.folded && bar.width > Theme.readingWidth * 0.6
                iconName: "layers"
                text: root.chat.fullness > 0 ? qsTr("Context, %1% full").arg(Math.round(root.chat.fullness * 100)) : qsTr("Context")
                onClicked: root.contextRequested()
            }
            IconButton {
                id: more

                objectName: "more"
                iconName: "more"
                text: qsTr("More")
                onClicked: root.moreRequested(more)
            }
            Item {
                width: Theme.spaceXs
                height: 1
            }
            IconButton {
                objectName: "stop"
                visible: root.chat.busy
                primary: !root.sendable
                iconName: "stop"
                text: qsTr("Stop")
                onClicked: root.chat.stop()
            }
            IconButton {
                objectName: "send"
                visible: !root.chat.busy || root.sendable
                enabled: root.sendable
                primary: true
                iconName: "send"
                text: root.chat.busy ? qsTr("Queue") : qsTr("Send")
                onClicked: {
                    root.takeFocus(); // This settles a model's id that is being typed.
                    root.chat.send();
                }
            }
        }
    }
}
