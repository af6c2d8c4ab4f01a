import QtQuick
import QtQuick.Templates as T
import Cere.Controls

// One of a few choices. It shows `on`, and leaves changing that to whoever handles `clicked`.
T.AbstractButton {
    id: root

    property bool on: false

    implicitWidth: Math.max(implicitHeight, Math.min(Math.ceil(implicitContentWidth), Theme.readingWidth / 3) + leftPadding + rightPadding)
    implicitHeight: Theme.controlHeight - Theme.spaceXs
    horizontalPadding: Theme.spaceM
    hoverEnabled: true
    focusPolicy: Qt.TabFocus
    opacity: enabled ? 1 : 0.45
    Accessible.role: Accessible.Button
    Accessible.checkable: true
    Accessible.checked: root.on

    contentItem: Caption {
        text: root.text
        color: root.on ? Theme.accent : Theme.textMuted
        font: Theme.captionStrongFont
        horizontalAlignment: Text.AlignHCenter
        verticalAlignment: Text.AlignVCenter
        Accessible.ignored: true
    }
    background: ControlGround {
        control: root
        radius: height / 2
        color: root.on ? Theme.wash(Theme.accent) : "transparent"
        border.color: root.on ? Theme.accent : Theme.outline
    }
}
