pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Layouts
import Cere.Controls

// The entries of a list setting, and a field for one more.
ColumnLayout {
    id: root

    required property var entries
    required property string label
    required property string placeholder
    required property bool invalid
    signal added(string entry)
    signal removed(string entry)

    spacing: Theme.spaceXs

    Repeater {
        model: root.entries
        // What was typed stays until the broker has accepted it.
        onCountChanged: field.clear()

        RowLayout {
            id: entry

            required property string modelData

            Label {
                text: entry.modelData
                font: Theme.codeFont
                elide: Text.ElideMiddle
                Layout.fillWidth: true
            }
            IconButton {
                small: true
                iconName: "close"
                text: qsTr("Remove %1").arg(entry.modelData)
                onClicked: root.removed(entry.modelData)
            }
        }
    }
    RowLayout {
        spacing: Theme.spaceS

        Field {
            id: field

            placeholderText: root.placeholder
            invalid: root.invalid
            Accessible.name: root.label
            Layout.fillWidth: true
            onAccepted: root.added(field.text)
        }
        Button {
            text: qsTr("Add")
            enabled: field.length > 0
            onClicked: root.added(field.text)
        }
    }
}
