pragma ComponentBehavior: Bound

import QtQuick
import Cere.Controls
import Cere.Phone

// One project's rights.
Column {
    id: root

    required property PhonesView view
    required property string project
    required property string place
    required property string lapse
    required property var held

    spacing: Theme.spaceS

    ItemRow {
        width: root.width
        text: root.place
        note: root.lapse

        IconButton {
            small: true
            iconName: "refresh"
            text: qsTr("Renew %1 for 90 days").arg(root.place)
            onClicked: root.view.grant(root.project, root.held)
        }
        IconButton {
            small: true
            iconName: "close"
            text: qsTr("Stop sharing %1").arg(root.place)
            onClicked: root.view.grant(root.project, [])
        }
    }
    Flow {
        width: root.width
        spacing: Theme.spaceXs

        Repeater {
            model: root.view.rights

            OptionChip {
                required property var modelData

                text: modelData.label
                hint: modelData.note
                iconName: "plus"
                on: root.held.includes(modelData.value)
                onClicked: root.view.toggle(root.project, root.held, modelData.value)
            }
        }
    }
}
