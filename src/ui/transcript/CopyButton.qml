import QtQuick
import Cere.Controls

// Shows for a moment that it was pressed.
IconButton {
    small: true
    iconName: copied.running ? "check" : "copy"
    onClicked: copied.restart()

    Timer {
        id: copied

        interval: 1200
    }
}
