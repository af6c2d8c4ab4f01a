pragma ComponentBehavior: Bound

import QtQuick
import Cere.Controls
import Cere.Link

// Shows questions and remarks, if its window has the keyboard.
Item {
    id: root

    required property Dialogs dialogs
    property string remark
    property bool isError: false

    Connections {
        function onAsked(): void {
            if (root.Window.active)
                sheet.show(root.dialogs.title, question, false);
        }
        function onSettled(): void {
            sheet.close();
        }
        function onRemarked(text: string, isError: bool): void {
            root.remark = text;
            root.isError = isError;
            shown.restart();
        }

        target: root.dialogs
    }
    Sheet {
        id: sheet
    }
    Timer {
        id: shown

        interval: 5000
    }
    Lazy {
        x: Theme.spaceL
        y: Theme.spaceXxl * 2 + Theme.spaceM
        width: root.width - 2 * x
        component: shown.running ? toast : null
    }

    Component {
        id: toast

        Item {
            Rectangle {
                objectName: "remark"
                x: Math.round((parent.width - width) / 2)
                width: words.width + 2 * Theme.spaceL
                height: Math.ceil(words.height) + 2 * Theme.spaceM
                radius: Theme.radiusCard
                color: Theme.surfaceRaised
                border.color: root.isError ? Theme.danger : Theme.controlEdge
                Accessible.role: Accessible.AlertMessage
                Accessible.name: root.remark

                Label {
                    id: words

                    x: Theme.spaceL
                    y: Theme.spaceM
                    width: Math.min(Math.ceil(implicitWidth), root.width - 4 * Theme.spaceL)
                    text: root.remark
                    wrapMode: Text.Wrap
                }
            }
        }
    }
    Component {
        id: question

        Column {
            id: column

            spacing: Theme.spaceL

            Label {
                width: column.width
                visible: !root.dialogs.asksName
                text: root.dialogs.text
                wrapMode: Text.Wrap
                lineHeight: 1.2
            }
            Field {
                id: name

                objectName: "name"
                width: column.width
                visible: root.dialogs.asksName
                focus: root.dialogs.asksName
                maximumLength: 200
                invalid: root.dialogs.error !== ""
                Accessible.name: qsTr("Name")
                Component.onCompleted: {
                    name.text = root.dialogs.text;
                    name.selectAll();
                }
                onAccepted: confirm.clicked()
            }
            Banner {
                width: column.width
                text: root.dialogs.error
            }
            Row {
                anchors.right: parent.right
                spacing: Theme.spaceS

                // What cannot be undone is never the button that has the keyboard.
                Button {
                    objectName: "cancel"
                    focus: !root.dialogs.asksName
                    text: qsTr("Cancel")
                    onClicked: sheet.close()
                }
                Button {
                    id: confirm

                    objectName: "confirm"
                    enabled: !root.dialogs.busy
                    primary: root.dialogs.asksName
                    ink: primary ? Theme.textOnAccent : Theme.danger
                    text: root.dialogs.button
                    onClicked: {
                        if (!root.dialogs.asksName || name.text.trim() !== "")
                            root.dialogs.accept(name.text);
                    }
                }
            }
        }
    }
}
