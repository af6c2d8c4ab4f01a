import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import Cere.Controls

T.Button {
    id: root

    property string iconName
    property bool primary: false
    property bool alignLeft: false
    property color ink: root.primary ? Theme.textOnAccent : Theme.text

    implicitWidth: implicitContentWidth + leftPadding + rightPadding
    implicitHeight: Theme.controlHeight
    horizontalPadding: Theme.spaceM
    hoverEnabled: true
    focusPolicy: Qt.TabFocus
    opacity: enabled ? 1 : 0.45

    contentItem: RowLayout {
        spacing: Theme.spaceS

        Icon {
            visible: root.iconName !== ""
            name: root.iconName
            color: root.ink
        }
        Label {
            text: root.text
            color: root.ink
            font: root.flat ? Theme.bodyFont : Theme.strongFont
            horizontalAlignment: root.alignLeft ? Text.AlignLeft : Text.AlignHCenter
            Layout.fillWidth: true
            Accessible.ignored: true
        }
    }
    background: ControlGround {
        control: root
        color: root.primary ? Theme.accent : root.highlighted || !root.flat ? Theme.surfaceRaised : "transparent"
    }
}
