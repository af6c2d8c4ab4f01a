import QtQuick
import QtQuick.Layouts
import Cere.Controls
import Cere.Chat

// A command that has just failed in a terminal, and the way to ask about it.
Rectangle {
    id: root

    required property FailureOffer view

    implicitHeight: row.implicitHeight + 2 * Theme.spaceS
    visible: root.view.summary !== ""
    radius: Theme.radiusCard
    color: Theme.surface

    RowLayout {
        id: row

        x: Theme.spaceM
        y: Theme.spaceS
        width: root.width - Theme.spaceM - Theme.spaceS
        spacing: Theme.spaceS

        Icon {
            name: "terminal"
            color: Theme.warning
        }
        Caption {
            text: root.view.summary
            color: Theme.text
            elide: Text.ElideRight
            Layout.fillWidth: true
        }
        Button {
            text: qsTr("Ask about this")
            Accessible.name: qsTr("Ask about this failure")
            onClicked: root.view.accept()
        }
        IconButton {
            small: true
            iconName: "close"
            text: qsTr("Dismiss")
            onClicked: root.view.dismiss()
        }
    }
}
