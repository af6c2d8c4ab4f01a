import QtQuick
import Cere.Controls
import Cere.Chat

Row {
    id: root

    required property ChatSession chat
    required property int room
    signal done

    Picker {
        flat: true
        opensUpward: true
        visible: root.chat.providerName !== "" && !typedModel.visible
        enabled: !root.chat.busy
        options: root.chat.modelChoice.models
        value: root.chat.modelChoice.model
        label: root.chat.modelChoice.modelLabel
        Accessible.name: qsTr("Model")
        width: Math.min(implicitWidth, root.room * (effort.visible ? 0.56 : 1))
        onOpened: root.chat.modelChoice.prepare()
        onPicked: value => {
            root.chat.modelChoice.pickModel(value);
            if (typedModel.visible) {
                typedModel.text = root.chat.modelChoice.model;
                typedModel.selectAll();
                typedModel.forceActiveFocus();
            } else {
                root.done();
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
        width: Math.min(Theme.controlHeight * 9, root.room)
        onAccepted: root.done()
        // Not the active focus, which also leaves with a visit to another window.
        onFocusChanged: {
            if (!typedModel.focus)
                root.chat.modelChoice.endTyping(typedModel.text);
        }
        Keys.onShortcutOverride: event => event.accepted = event.key === Qt.Key_Escape
        Keys.onEscapePressed: {
            root.chat.modelChoice.endTyping("");
            root.done();
        }
    }
    Picker {
        id: effort

        width: Math.min(implicitWidth, root.room * 0.5)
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
            root.done();
        }
    }
}
