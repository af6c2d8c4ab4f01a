import QtQuick
import QtQuick.Layouts
import Cere.Controls

Rectangle {
    implicitHeight: 1
    color: Theme.outline
    Layout.fillWidth: true
}
