pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Templates as T
import Cere.Controls
import Cere.Link
import Cere.Transcript
import Cere.Chat

FocusScope {
    id: root

    required property ChatSession chat
    required property MessageActions actions
    required property Extensions extensions
    required property ApprovalPrompt prompt
    required property ProviderStore providers
    required property bool roomy
    readonly property bool isNew: root.chat.conversationId === ""
    readonly property bool folded: root.height < Theme.controlHeight * 13

    function takeFocus(): void {
        root.focus = true;
        composer.takeFocus();
    }

    Shortcut {
        enabled: reader.visible
        sequence: "PgUp"
        onActivated: reader.scrollBy(-reader.height * 0.8)
    }
    Shortcut {
        enabled: reader.visible
        sequence: "PgDown"
        onActivated: reader.scrollBy(reader.height * 0.8)
    }
    Shortcut {
        enabled: root.visible && !root.chat.temporary
        sequence: "Ctrl+O"
        onActivated: sheets.attach()
    }
    Shortcut {
        enabled: root.visible && root.chat.busy
        sequence: "Ctrl+."
        onActivated: root.chat.stop()
    }
    Connections {
        function onEngaged(): void {
            composer.takeFocus();
        }
        function onWritingRequested(): void {
            composer.takeFocus();
        }

        target: root.chat
    }

    Lazy {
        anchors.fill: reader
        component: root.isNew ? setup : null
    }
    Component {
        id: setup

        NewConversationPage {
            chat: root.chat
            providers: root.providers
            roomy: root.roomy
            onDone: composer.takeFocus()
        }
    }
    Reader {
        id: reader

        width: root.width
        height: dock.y - Theme.spaceXs
        visible: !root.isNew
        chat: root.chat
        actions: root.actions
        onTyped: text => composer.type(text)
    }
    // What stands above the message box scrolls when there is too much of it, with its end in view.
    Flickable {
        id: dock

        readonly property int tallest: composer.y - Theme.spaceS - (root.folded ? Theme.spaceXl : Theme.spaceXxl * 3)

        y: composer.y - height - (height > 0 ? Theme.spaceS : 0)
        width: root.width
        height: Math.min(Math.ceil(contentHeight), dock.tallest)
        contentHeight: stack.height
        clip: true
        pixelAligned: true
        boundsBehavior: Flickable.StopAtBounds
        T.ScrollBar.vertical: ScrollBar {}
        interactive: contentHeight > height
        onContentHeightChanged: dock.contentY = Math.max(0, dock.contentHeight - dock.height)
        onHeightChanged: dock.contentY = Math.max(0, dock.contentHeight - dock.height)

        Column {
            id: stack

            x: composer.x
            spacing: Theme.spaceS

            ActivityPanel {
                width: composer.width
                visible: root.chat.steps.count > 0 || root.chat.busy
                activity: root.chat.steps
                doing: root.chat.activity
                // It gives way to what waits for the user, so that its own bar stays in view.
                listHeight: Math.max(2 * Theme.controlHeight, Math.min(root.height * 0.34, dock.tallest - (queue.visible ? queue.height : 0) - (approval.visible ? approval.height : 0) - 2 * Theme.controlHeight))
            }
            QueueList {
                id: queue

                width: composer.width
                visible: root.chat.queue.messages.count > 0
                queue: root.chat.queue
                onDone: composer.takeFocus()
            }
            Repeater {
                model: root.extensions.chatBars

                Lazy {
                    required property Mount modelData

                    width: composer.width
                    mount: modelData
                    roomy: root.roomy
                }
            }
            ApprovalCard {
                id: approval

                width: composer.width
                visible: root.prompt.waiting > 0
                prompt: root.prompt
                detailHeight: root.height * 0.28
            }
            Banner {
                objectName: "error"
                width: composer.width
                text: root.chat.error
                actionText: qsTr("OK")
                onTriggered: root.chat.report("")
            }
        }
    }
    Composer {
        id: composer

        x: Math.round((root.width - width) / 2)
        y: root.height - height - (root.folded ? Theme.spaceS : Theme.spaceL)
        width: Math.min(Theme.readingWidth, root.width - 2 * Theme.spaceL)
        chat: root.chat
        extensions: root.extensions
        folded: root.folded
        tallestText: root.height * 0.3
        onAttachRequested: sheets.attach()
        onContextRequested: sheets.showContext()
        onMoreRequested: button => sheets.showMore(button)
    }
    ChatSheets {
        id: sheets

        chat: root.chat
        actions: root.actions
        extensions: root.extensions
        folded: root.folded
    }
    DropArea {
        id: drop

        anchors.fill: parent
        onEntered: drag => drag.accepted = drag.hasUrls
        onDropped: drag => {
            root.chat.report("");
            root.chat.draft.attachUrls(drag.urls);
            drag.accept(Qt.CopyAction);
        }

        Lazy {
            anchors.fill: parent
            anchors.margins: Theme.spaceM
            component: drop.containsDrag ? invitation : null
        }
    }
    Component {
        id: invitation

        Rectangle {
            radius: Theme.radiusCard
            color: Theme.surface
            opacity: 0.94
            border.width: 2
            border.color: Theme.accent

            EmptyState {
                anchors.centerIn: parent
                width: parent.width
                iconName: "attach"
                text: qsTr("Drop text files or images to attach them")
            }
        }
    }
}
