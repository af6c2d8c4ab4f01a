import QtQuick
import QtQuick.Templates as T
import Cere.Controls

// One conversation in the list, under its group's heading if it is the first there.
T.AbstractButton {
    id: root

    required property string title
    required property string place
    required property string status
    required property string statusLabel
    required property string heading
    required property string time
    required property bool unread
    required property bool temporary
    required property bool open
    required property bool ringed
    signal menuRequested(point point)

    implicitHeight: topInset + Theme.controlHeightLarge + Theme.spaceM
    topInset: root.heading === "" ? 0 : Theme.spaceXl + Theme.spaceXs
    hoverEnabled: true
    text: root.title
    Accessible.role: Accessible.ListItem
    Accessible.selected: root.open
    Accessible.description: (root.unread ? qsTr("Unread. ") : "") + (root.temporary ? qsTr("Temporary. ") : "") + root.place + " " + root.statusLabel

    background: ControlGround {
        control: root
        color: root.open ? Theme.surfaceRaised : "transparent"
        border.width: root.ringed ? 2 : 0
        border.color: Theme.accent
    }

    TapHandler {
        acceptedButtons: Qt.RightButton
        onTapped: eventPoint => root.menuRequested(eventPoint.position)
    }
    Caption {
        x: Theme.spaceM
        y: Theme.spaceS
        text: root.heading
        font: Theme.captionStrongFont
    }
    Label {
        id: name

        x: Theme.spaceM
        y: root.topInset + Theme.spaceS
        width: root.width - x - (root.unread || root.temporary || root.hovered ? Theme.controlHeight : Theme.spaceM)
        text: root.title
        font: root.unread ? Theme.strongFont : Theme.bodyFont
        horizontalAlignment: Text.AlignLeft
        Accessible.ignored: true
    }
    Rectangle {
        x: root.width - width - Theme.spaceM - 2
        anchors.verticalCenter: name.verticalCenter
        width: Theme.spaceS
        height: width
        visible: root.unread && !root.hovered
        radius: width / 2
        color: Theme.accent
    }
    Icon {
        x: root.width - width - Theme.spaceS - 2
        anchors.verticalCenter: name.verticalCenter
        visible: root.temporary && !root.unread && !root.hovered
        name: "temporary"
    }
    IconButton {
        id: more

        x: root.width - width - Theme.spaceXs - 2
        anchors.verticalCenter: name.verticalCenter
        visible: root.hovered
        small: true
        focusPolicy: Qt.NoFocus
        iconName: "more"
        text: qsTr("Options")
        onClicked: root.menuRequested(Qt.point(more.x, more.y + more.height))
    }
    Caption {
        id: where

        x: name.x
        y: name.y + Math.ceil(name.height) + 2
        width: when.x - x - Theme.spaceS
        text: root.place
        Accessible.ignored: true
    }
    Caption {
        id: when

        x: root.width - Math.ceil(width) - Theme.spaceM
        y: where.y
        text: root.statusLabel !== "" ? root.statusLabel : root.time
        font: root.statusLabel !== "" ? Theme.captionStrongFont : Theme.captionFont
        color: root.status === "working" ? Theme.accent : root.status === "waiting" ? Theme.warning : root.status === "failed" ? Theme.danger : Theme.textMuted
        Accessible.ignored: true
    }
}
