import QtQuick
import Cere.Controls

Caption {
    visible: text !== ""
    wrapMode: Text.Wrap
}
