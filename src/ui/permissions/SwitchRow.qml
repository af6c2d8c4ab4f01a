import QtQuick
import Cere.Controls

ItemRow {
    id: root

    required property bool on
    signal toggled

    wraps: true
    spacing: Theme.spaceL
    opacity: enabled ? 1 : 0.6

    Toggle {
        text: root.text
        on: root.on
        onClicked: root.toggled()
    }
}
