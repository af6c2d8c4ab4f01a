import QtQuick
import QtQuick.Templates as T
import Cere.Controls

T.TextField {
    id: root

    property bool invalid: false

    implicitWidth: 200
    implicitHeight: Theme.controlHeight
    leftPadding: Theme.spaceM
    rightPadding: Theme.spaceM
    verticalAlignment: TextInput.AlignVCenter
    renderType: Text.NativeRendering
    selectByMouse: true
    color: Theme.text
    font: Theme.bodyFont
    selectionColor: Theme.accent
    selectedTextColor: Theme.textOnAccent

    background: Rectangle {
        radius: Theme.radiusControl
        color: Theme.background
        border.width: root.activeFocus ? 2 : 1
        border.color: root.invalid ? Theme.danger : root.activeFocus ? Theme.accent : Theme.controlEdge
    }

    Label {
        x: root.leftPadding
        width: root.width - root.leftPadding - root.rightPadding
        anchors.verticalCenter: parent.verticalCenter
        visible: root.length === 0 && root.preeditText === ""
        text: root.placeholderText
        color: Theme.textMuted
        Accessible.ignored: true
    }
}
