import QtQuick
import Cere.Controls

Badge {
    id: root

    required property string level

    tone: root.level === "fine" ? Theme.success : root.level === "asks" ? Theme.accent : root.level === "raised" ? Theme.warning : root.level === "failed" ? Theme.danger : Theme.textMuted
}
