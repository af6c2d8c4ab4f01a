import QtQuick
import Cere.Controls

Label {
    color: Theme.textMuted
    font: Theme.captionFont
}
