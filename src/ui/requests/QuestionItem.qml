pragma ComponentBehavior: Bound

import QtQuick
import Cere.Controls
import Cere.Requests

Column {
    id: root

    required property QuestionField field
    // A window that never takes the keyboard offers to open one that does.
    required property bool canType
    signal typingRequested
    signal accepted

    spacing: Theme.spaceXs

    Label {
        width: root.width
        text: root.field.title
        font: Theme.strongFont
        wrapMode: Text.Wrap
    }
    Caption {
        visible: text !== ""
        width: root.width
        text: root.field.note
        wrapMode: Text.Wrap
    }
    Label {
        visible: text !== ""
        width: root.width
        text: root.field.problem
        color: Theme.danger
        wrapMode: Text.Wrap
        Accessible.role: Accessible.AlertMessage
    }
    Column {
        spacing: 2

        Repeater {
            model: root.field.options

            OptionRow {
                required property var modelData

                width: root.width
                text: modelData.label
                description: modelData.description
                several: root.field.several
                chosen: root.field.chosen.includes(modelData.value)
                onClicked: root.field.toggle(modelData.value)
            }
        }
    }
    Field {
        objectName: "answer:" + root.field.questionId
        visible: root.field.writable && root.canType
        width: root.width
        text: root.field.written
        color: root.field.several || root.field.chosen.length === 0 ? Theme.text : Theme.textMuted
        placeholderText: root.field.placeholder
        echoMode: root.field.secret ? TextInput.Password : TextInput.Normal
        invalid: root.field.problem !== "" && root.field.options.length === 0
        Accessible.name: root.field.title
        onTextEdited: root.field.write(text)
        onAccepted: root.accepted()
    }
    Button {
        visible: root.field.writable && !root.canType
        flat: true
        horizontalPadding: Theme.spaceS
        iconName: "edit"
        ink: Theme.accent
        text: root.field.written === "" ? qsTr("Write an answer…") : qsTr("Edit your written answer…")
        onClicked: root.typingRequested()
    }
}
