import QtQuick
import Cere.Controls
import Cere.Phone
import Cere.Settings

Column {
    id: root

    required property PhonesView view

    enabled: root.view.alerts
    opacity: enabled ? 1 : 0.6
    spacing: Theme.spaceS

    ItemRow {
        width: root.width
        text: qsTr("ntfy token")
        note: root.view.alertSent ? qsTr("The test was sent.") : qsTr("Only for a topic that needs one.")
        wraps: true

        Button {
            text: qsTr("Send a test")
            onClicked: root.view.testAlert()
        }
    }
    KeyField {
        width: root.width
        entry: root.view.alertKey
        saved: root.view.hasAlertKey
        noun: qsTr("token")
    }
    Banner {
        width: root.width
        text: root.view.error
    }
}
