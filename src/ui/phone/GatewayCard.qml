pragma ComponentBehavior: Bound

import QtQuick
import Cere.Controls
import Cere.Phone

Column {
    id: root

    required property PhonesView view

    spacing: Theme.spaceS

    Label {
        width: root.width
        text: root.view.url === "" ? qsTr("Not listening") : qsTr("Listening on %1").arg(root.view.url)
    }
    Flow {
        width: root.width
        spacing: Theme.spaceS

        Repeater {
            model: root.view.addresses

            Button {
                required property var modelData

                iconName: "plus"
                text: modelData.label
                Accessible.name: qsTr("Listen on %1").arg(modelData.label)
                onClicked: root.view.listenOn(modelData.value)
            }
        }
    }
    SelectableText {
        width: root.width
        visible: root.view.fingerprint !== ""
        text: qsTr("Install %1/cere.crt on the phone. Its SHA-256 fingerprint must be %2").arg(root.view.url).arg(root.view.fingerprint)
        color: Theme.textMuted
        font: Theme.captionFont
    }
    Banner {
        width: root.width
        text: root.view.error || root.view.problem
        tone: Theme.warning
    }
}
