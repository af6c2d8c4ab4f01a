import QtQuick
import Cere.Controls

// How a step stands, by its shape as well as its colour.
Icon {
    id: root

    required property string status

    name: root.status === "completed" ? "check" : root.status === "working" ? "clock" : "close"
    color: root.status === "completed" ? Theme.success : root.status === "working" ? Theme.accent : root.status === "failed" ? Theme.danger : Theme.textMuted
}
