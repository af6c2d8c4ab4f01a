pragma ComponentBehavior: Bound

import QtQuick
import Cere.Controls

// A few named values in a row, of which one is chosen.
Column {
    id: root

    required property string label
    required property string help
    // Each has a value and a label.
    required property var options
    required property string value
    signal picked(string value)

    spacing: 2

    Label {
        width: root.width
        text: root.label
    }
    Caption {
        width: root.width
        bottomPadding: Theme.spaceS
        text: root.help
        wrapMode: Text.Wrap
    }
    Flow {
        width: root.width
        spacing: Theme.spaceXs

        Repeater {
            model: root.options

            Button {
                required property var modelData

                text: modelData.label
                primary: modelData.value === root.value
                Accessible.role: Accessible.RadioButton
                Accessible.checked: primary
                onClicked: root.picked(modelData.value)
            }
        }
    }
}
