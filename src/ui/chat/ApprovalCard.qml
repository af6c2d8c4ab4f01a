pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import Cere.Controls
import Cere.Chat
import Cere.Requests

// It never takes the keyboard by itself, and has no default button.
Rectangle {
    id: root

    required property ApprovalPrompt prompt
    required property int detailHeight
    property bool canType: true
    readonly property color tone: root.prompt.question ? Theme.accent : Theme.warning
    signal typingRequested

    implicitHeight: column.implicitHeight + 2 * Theme.spaceM
    radius: Theme.radiusCard
    color: Theme.surface
    border.color: root.tone
    Accessible.role: Accessible.AlertMessage
    Accessible.name: root.prompt.heading
    onVisibleChanged: root.prompt.disarm()

    ColumnLayout {
        id: column

        x: Theme.spaceM
        y: Theme.spaceM
        width: root.width - 2 * Theme.spaceM
        spacing: Theme.spaceS

        RowLayout {
            spacing: Theme.spaceS

            Icon {
                name: root.prompt.iconName
                color: root.tone
            }
            Label {
                text: root.prompt.heading
                font: Theme.strongFont
                Layout.fillWidth: true
            }
            Badge {
                visible: root.prompt.waiting > 1
                text: qsTr("%1 more").arg(root.prompt.waiting - 1)
                tone: root.tone
            }
        }
        Caption {
            text: (root.prompt.title + "\n" + root.prompt.project).trim()
            wrapMode: Text.Wrap
            lineHeight: 1.15
            Layout.fillWidth: true
        }
        Image {
            visible: status !== Image.Null
            source: root.prompt.image
            sourceSize.height: 2 * root.detailHeight
            asynchronous: true
            cache: false
            fillMode: Image.PreserveAspectFit
            Layout.fillWidth: true
            Layout.preferredHeight: root.detailHeight
        }
        Rectangle {
            visible: root.prompt.lines.length > 0
            radius: Theme.radiusControl
            color: Theme.background
            Layout.fillWidth: true
            Layout.preferredHeight: Math.min(lines.contentHeight, root.detailHeight) + 2 * Theme.spaceS

            ListView {
                id: lines

                anchors.fill: parent
                anchors.topMargin: Theme.spaceS
                anchors.bottomMargin: Theme.spaceS
                clip: true
                boundsBehavior: Flickable.StopAtBounds
                model: root.prompt.lines
                T.ScrollBar.vertical: ScrollBar {}

                delegate: Rectangle {
                    id: line

                    required property var modelData
                    readonly property string mark: line.modelData.mark
                    readonly property color ink: mark === "+" ? Theme.success : mark === "-" ? Theme.danger : mark === "file" ? Theme.accent : mark === "note" ? Theme.textMuted : Theme.text

                    width: lines.width
                    height: lineText.height
                    color: mark === "+" || mark === "-" ? Theme.wash(line.ink) : "transparent"

                    SelectableText {
                        id: lineText

                        width: parent.width
                        leftPadding: Theme.spaceM
                        rightPadding: Theme.spaceM
                        text: line.modelData.text
                        color: line.ink
                        font: Theme.codeFont
                    }
                }
            }
        }
        Caption {
            visible: lines.visible && lines.contentHeight > lines.height + 1 && !lines.atYEnd
            text: qsTr("There is more below. Scroll to read it all.")
            color: Theme.warning
            Layout.fillWidth: true
        }
        Label {
            visible: text !== ""
            text: root.prompt.reason
            wrapMode: Text.Wrap
            Layout.fillWidth: true
        }
        QuestionForm {
            visible: root.prompt.fields.length > 0
            fields: root.prompt.fields
            canType: root.canType
            Layout.fillWidth: true
            Layout.preferredHeight: Math.min(contentHeight, 1.5 * root.detailHeight)
            onTypingRequested: root.typingRequested()
            onAccepted: root.prompt.answer(true)
        }
        RowLayout {
            spacing: Theme.spaceS

            Caption {
                text: root.prompt.conversationId === "" ? "" : qsTr("Conversation %1").arg(root.prompt.conversationId)
                Layout.fillWidth: true
            }
            Button {
                objectName: "deny"
                text: root.prompt.denyLabel
                enabled: root.prompt.armed
                onClicked: root.prompt.answer(false)
            }
            Button {
                objectName: "allow"
                text: root.prompt.allowLabel
                primary: true
                enabled: root.prompt.armed
                onClicked: root.prompt.answer(true)
            }
        }
    }
}
