import QtQuick
import QtQuick.Layouts
import Cere.Controls
import Cere.Link

// Takes an API key. One that is saved is never shown again.
ColumnLayout {
    id: root

    required property KeyEntry entry
    required property bool saved
    property string noun: qsTr("API key")

    spacing: Theme.spaceS

    RowLayout {
        spacing: Theme.spaceS

        Field {
            id: secret

            objectName: "key"
            echoMode: TextInput.Password
            inputMethodHints: Qt.ImhSensitiveData | Qt.ImhNoPredictiveText
            placeholderText: root.saved ? qsTr("Paste a new %1").arg(root.noun) : qsTr("Paste your %1").arg(root.noun)
            invalid: root.entry.error !== ""
            Accessible.name: root.noun
            Layout.fillWidth: true
            onAccepted: root.entry.save(secret.text)
        }
        Button {
            visible: secret.length > 0 || !root.saved
            enabled: secret.length > 0
            primary: enabled
            text: qsTr("Save")
            onClicked: root.entry.save(secret.text)
        }
        Button {
            visible: secret.length === 0 && root.saved
            text: qsTr("Remove")
            Accessible.name: qsTr("Remove the saved key")
            onClicked: root.entry.remove()
        }
    }
    Caption {
        visible: text !== ""
        text: root.entry.error
        color: Theme.danger
        wrapMode: Text.Wrap
        Layout.fillWidth: true
    }
    Connections {
        function onAccepted(): void {
            secret.text = ""; // Unlike clear(), this cannot be undone.
        }

        target: root.entry
    }
}
