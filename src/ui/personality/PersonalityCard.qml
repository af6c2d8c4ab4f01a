import QtQuick
import QtQuick.Templates as T
import Cere.Controls
import Cere.Personality

Column {
    id: root

    required property PersonalityEditor view

    spacing: Theme.spaceS

    Label {
        text: qsTr("Name")
    }
    Field {
        objectName: "assistantName"
        width: Math.min(root.width, Theme.readingWidth / 2)
        maximumLength: 64
        text: root.view.name
        placeholderText: "Cere"
        Accessible.name: qsTr("Name")
        onTextEdited: root.view.edit(text, root.view.personality)
    }
    Label {
        topPadding: Theme.spaceS
        text: qsTr("Personality")
    }
    Caption {
        width: root.width
        text: qsTr("How she talks, from the next turn of every conversation. It changes no permission.")
        wrapMode: Text.Wrap
    }
    T.TextArea {
        id: editor

        objectName: "assistantPersonality"
        width: root.width
        implicitHeight: Math.max(4 * Theme.controlHeight, Math.ceil(contentHeight) + 2 * padding)
        padding: Theme.spaceM
        text: root.view.personality
        textFormat: TextEdit.PlainText
        wrapMode: TextEdit.Wrap
        renderType: Text.NativeRendering
        selectByMouse: true
        color: Theme.text
        font: Theme.bodyFont
        selectionColor: Theme.accent
        selectedTextColor: Theme.textOnAccent
        Accessible.name: qsTr("Personality")
        onTextChanged: root.view.edit(root.view.name, text)
        Keys.onTabPressed: editor.nextItemInFocusChain().forceActiveFocus(Qt.TabFocusReason)

        background: Rectangle {
            radius: Theme.radiusControl
            color: Theme.background
            border.width: editor.activeFocus ? 2 : 1
            border.color: editor.activeFocus ? Theme.accent : Theme.controlEdge
        }

        Label {
            x: editor.padding
            y: editor.padding
            visible: editor.length === 0 && editor.preeditText === ""
            text: qsTr("Empty: a neutral voice")
            color: Theme.textMuted
        }
    }
    Banner {
        width: root.width
        text: root.view.conflicted ? qsTr("These were changed elsewhere while you were editing. Discard your changes to go on.") : root.view.problem
        tone: root.view.conflicted ? Theme.warning : Theme.danger
    }
    Flow {
        width: root.width
        topPadding: Theme.spaceXs
        spacing: Theme.spaceS

        Button {
            objectName: "savePersonality"
            primary: true
            text: qsTr("Save changes")
            enabled: root.view.edited && !root.view.conflicted
            onClicked: root.view.save()
        }
        Button {
            objectName: "discardPersonality"
            text: qsTr("Discard")
            enabled: root.view.edited || root.view.conflicted
            onClicked: root.view.discard()
        }
        Button {
            objectName: "restorePersonality"
            flat: true
            text: qsTr("Restore default")
            enabled: !root.view.usual
            onClicked: root.view.restoreDefault()
        }
    }
}
