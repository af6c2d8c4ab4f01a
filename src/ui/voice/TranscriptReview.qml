import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import Cere.Controls
import Cere.Voice

// What was heard, to be corrected before it goes into the message box.
Rectangle {
    id: root

    required property Dictation dictation

    implicitHeight: column.implicitHeight + 2 * Theme.spaceM
    radius: Theme.radiusCard
    color: Theme.surface
    Component.onCompleted: {
        editor.cursorPosition = editor.length;
        editor.forceActiveFocus();
    }

    ColumnLayout {
        id: column

        x: Theme.spaceM
        y: Theme.spaceM
        width: root.width - 2 * Theme.spaceM
        spacing: Theme.spaceS

        Caption {
            text: root.dictation.problem !== "" ? root.dictation.problem : qsTr("This is what I heard. Correct it if you like.")
            color: root.dictation.problem !== "" ? Theme.warning : Theme.textMuted
            wrapMode: Text.Wrap
            Layout.fillWidth: true
        }
        Rectangle {
            implicitHeight: Math.ceil(Math.min(editor.implicitHeight, Theme.controlHeight * 4))
            radius: Theme.radiusControl
            color: Theme.background
            border.color: editor.activeFocus ? Theme.accent : Theme.controlEdge
            Layout.fillWidth: true

            Flickable {
                anchors.fill: parent
                clip: true
                boundsBehavior: Flickable.StopAtBounds
                T.ScrollBar.vertical: ScrollBar {}

                T.TextArea.flickable: TextBox {
                    id: editor

                    objectName: "heardText"
                    padding: Theme.spaceS
                    text: root.dictation.text
                    Accessible.name: qsTr("What was heard")
                    onTextChanged: root.dictation.text = text
                    onSubmitted: root.dictation.accept()
                }
            }
        }
        RowLayout {
            spacing: Theme.spaceS
            Layout.alignment: Qt.AlignRight

            Button {
                flat: true
                text: qsTr("Discard")
                onClicked: root.dictation.dismiss()
            }
            Button {
                objectName: "useHeardText"
                primary: true
                text: qsTr("Add to message")
                onClicked: root.dictation.accept()
            }
        }
    }
}
