pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import Cere.Controls
import Cere.Link
import Cere.Chat

Rectangle {
    id: root

    required property ChatSession chat
    required property Extensions extensions

    function takeFocus(): void {
        input.forceActiveFocus();
    }

    implicitHeight: column.implicitHeight + Theme.spaceS
    radius: Theme.radiusCard
    color: Theme.surface
    border.color: input.activeFocus ? Theme.accent : Theme.controlEdge

    Connections {
        function onReplaced(): void {
            input.cursorPosition = input.length;
        }

        target: root.chat.draft
    }
    ColumnLayout {
        id: column

        width: root.width
        spacing: 0

        Flickable {
            clip: true
            boundsBehavior: Flickable.StopAtBounds
            Layout.fillWidth: true
            Layout.preferredHeight: Math.min(input.implicitHeight, 180)
            T.ScrollBar.vertical: ScrollBar {}

            T.TextArea.flickable: T.TextArea {
                id: input

                function sendOrBreak(event: KeyEvent): void {
                    if (event.modifiers & Qt.ShiftModifier) {
                        input.remove(input.selectionStart, input.selectionEnd);
                        input.insert(input.cursorPosition, "\n");
                    } else {
                        root.chat.send();
                    }
                }

                objectName: "messageBox"
                implicitHeight: contentHeight + topPadding + bottomPadding
                padding: Theme.spaceM
                bottomPadding: Theme.spaceS
                focus: true
                text: root.chat.draft.text
                textFormat: TextEdit.PlainText
                renderType: Text.NativeRendering
                wrapMode: TextEdit.Wrap
                selectByMouse: true
                color: Theme.text
                font: Theme.messageFont
                selectionColor: Theme.accent
                selectedTextColor: Theme.textOnAccent
                placeholderText: root.chat.providerName === "" ? qsTr("Write a message") : qsTr("Message %1").arg(root.chat.providerName)
                Accessible.name: placeholderText
                onTextChanged: root.chat.draft.text = text
                Keys.onReturnPressed: event => input.sendOrBreak(event)
                Keys.onEnterPressed: event => input.sendOrBreak(event)
                Keys.onTabPressed: input.nextItemInFocusChain(true).forceActiveFocus(Qt.TabFocusReason)
                Keys.onBacktabPressed: input.nextItemInFocusChain(false).forceActiveFocus(Qt.BacktabFocusReason)

                Label {
                    x: input.leftPadding
                    y: input.topPadding
                    visible: input.length === 0 && input.preeditText === ""
                    text: input.placeholderText
                    color: Theme.textMuted
                    font: input.font
                    Accessible.ignored: true
                }
            }
        }
        // Not a layout: in Qt 6.4, one can miss a child that appears while its window is hidden.
        Item {
            implicitHeight: Theme.controlHeight
            Layout.fillWidth: true
            Layout.leftMargin: Theme.spaceXs
            Layout.rightMargin: Theme.spaceS

            Row {
                Picker {
                    flat: true
                    opensUpward: true
                    visible: root.chat.providerName !== "" && !typedModel.visible
                    enabled: !root.chat.busy
                    options: root.chat.modelChoice.models
                    value: root.chat.modelChoice.model
                    label: root.chat.modelChoice.modelLabel
                    Accessible.name: qsTr("Model")
                    width: Math.min(implicitWidth, root.width * 0.45)
                    onOpened: root.chat.modelChoice.prepare()
                    onPicked: value => {
                        root.chat.modelChoice.pickModel(value);
                        if (typedModel.visible) {
                            typedModel.text = root.chat.modelChoice.model;
                            typedModel.selectAll();
                            typedModel.forceActiveFocus();
                        } else {
                            root.takeFocus();
                        }
                    }
                }
                Field {
                    id: typedModel

                    objectName: "typedModel"
                    visible: root.chat.modelChoice.typing
                    maximumLength: 200
                    placeholderText: qsTr("The model's id")
                    Accessible.name: placeholderText
                    width: Math.min(280, root.width * 0.7)
                    onAccepted: root.takeFocus()
                    // Not the active focus, which also leaves with a visit to another window.
                    onFocusChanged: {
                        if (!typedModel.focus)
                            root.chat.modelChoice.endTyping(typedModel.text);
                    }
                    Keys.onShortcutOverride: event => event.accepted = event.key === Qt.Key_Escape
                    Keys.onEscapePressed: {
                        root.chat.modelChoice.endTyping("");
                        root.takeFocus();
                    }
                }
                Picker {
                    flat: true
                    opensUpward: true
                    visible: count > 0
                    enabled: !root.chat.busy
                    options: root.chat.modelChoice.efforts
                    value: root.chat.modelChoice.effort
                    label: root.chat.modelChoice.effortLabel
                    Accessible.name: qsTr("Effort")
                    onPicked: value => {
                        root.chat.modelChoice.pickEffort(value);
                        root.takeFocus();
                    }
                }
            }
            Row {
                anchors.right: root.chat.busy ? stop.left : send.left
                anchors.rightMargin: Theme.spaceXs

                Repeater {
                    model: root.extensions.composerButtons

                    Lazy {
                        required property Mount modelData

                        mount: modelData
                    }
                }
            }
            IconButton {
                id: send

                objectName: "send"
                anchors.right: parent.right
                visible: !root.chat.busy
                enabled: input.length > 0
                primary: true
                iconName: "send"
                text: qsTr("Send")
                onClicked: {
                    root.takeFocus(); // This settles a model's id that is being typed.
                    root.chat.send();
                }
            }
            Button {
                id: stop

                objectName: "stop"
                anchors.right: parent.right
                visible: root.chat.busy
                iconName: "stop"
                text: qsTr("Stop")
                onClicked: root.chat.stop()
            }
        }
    }
}
