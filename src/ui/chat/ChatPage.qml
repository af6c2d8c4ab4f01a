pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Layouts
import Cere.Controls
import Cere.Link
import Cere.Chat

FocusScope {
    id: root

    required property ChatSession chat
    required property Extensions extensions
    required property ApprovalPrompt prompt
    required property ProviderStore providers
    required property bool roomy
    readonly property bool isNew: root.chat.conversationId === ""

    function takeFocus(): void {
        composer.takeFocus();
    }

    Shortcut {
        enabled: transcript.visible
        sequence: "PgUp"
        onActivated: transcript.scrollBy(-transcript.height * 0.8)
    }
    Shortcut {
        enabled: transcript.visible
        sequence: "PgDown"
        onActivated: transcript.scrollBy(transcript.height * 0.8)
    }
    Connections {
        function onEngaged(): void {
            transcript.resume();
            composer.takeFocus();
        }

        target: root.chat
    }

    NewConversationPage {
        width: root.width
        height: controls.y
        visible: root.isNew
        setup: root.chat.setup
        providers: root.providers
        roomy: root.roomy
        onDone: composer.takeFocus()
    }
    TranscriptView {
        id: transcript

        objectName: "transcript"
        width: root.width
        height: controls.y - Theme.spaceXs
        visible: !root.isNew
        chat: root.chat
    }
    IconButton {
        anchors.horizontalCenter: parent.horizontalCenter
        anchors.bottom: controls.top
        anchors.bottomMargin: Theme.spaceS
        visible: transcript.visible && !transcript.following
        primary: true
        iconName: "down"
        text: qsTr("Go to the latest")
        onClicked: transcript.resume()
    }
    ColumnLayout {
        id: controls

        x: Math.round((root.width - width) / 2)
        y: root.height - height - Theme.spaceL
        width: Math.min(Theme.readingWidth, root.width - 2 * Theme.spaceL)
        spacing: Theme.spaceS

        Caption {
            visible: root.chat.busy && root.prompt.waiting === 0
            text: root.chat.activity
            Layout.leftMargin: Theme.spaceXs
        }
        Column {
            spacing: Theme.spaceS

            Repeater {
                model: root.extensions.chatBars

                Lazy {
                    required property Mount modelData

                    width: controls.width
                    mount: modelData
                    roomy: root.roomy
                }
            }
        }
        ApprovalCard {
            visible: root.prompt.waiting > 0
            prompt: root.prompt
            detailHeight: root.height * 0.28
            Layout.fillWidth: true
        }
        Banner {
            text: root.chat.error
            Layout.fillWidth: true
        }
        Composer {
            id: composer

            extensions: root.extensions
            chat: root.chat
            Layout.fillWidth: true
        }
    }
}
