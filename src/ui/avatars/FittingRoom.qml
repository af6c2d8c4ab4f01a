pragma ComponentBehavior: Bound

import QtQuick
import Cere.Controls
import Cere.Avatars

// The avatar that is being tried, in its own colours, with the way to keep it.
Rectangle {
    id: root

    required property AvatarChoice choice
    required property bool wide
    readonly property var colors: root.choice.colors

    height: Math.round(Theme.controlHeight * (root.wide ? 7.5 : 5.5))
    radius: Theme.radiusCard
    color: root.colors.background
    border.color: root.colors.outline

    Rectangle {
        id: stand

        x: Theme.spaceXs
        y: Theme.spaceXs
        width: Math.round(height * (root.wide ? 1 : 0.88))
        height: root.height - 2 * Theme.spaceXs
        radius: Theme.radiusCard - Theme.spaceXs
        color: root.colors.surfaceRaised

        AvatarPreview {
            objectName: "avatarPreview"
            anchors.fill: parent
            anchors.bottomMargin: Theme.spaceXs
            choice: root.choice
            Accessible.role: Accessible.Animation
            Accessible.name: qsTr("Preview of %1").arg(root.choice.name)
        }
    }
    Column {
        id: about

        x: stand.x + stand.width + (root.wide ? Theme.spaceXl : Theme.spaceM)
        y: root.wide ? Theme.spaceXl : Theme.spaceM
        width: root.width - x - Theme.spaceM
        spacing: Theme.spaceXs

        Label {
            width: about.width - (root.choice.removable ? Theme.controlHeight : 0)
            text: root.choice.name
            color: root.colors.text
            font: root.wide ? Theme.titleFont : Theme.headingFont
        }
        Caption {
            width: about.width
            text: root.choice.origin
            color: root.colors.textMuted
        }
        Row {
            topPadding: Theme.spaceS
            spacing: Theme.spaceXs

            Repeater {
                model: ["accent", "text", "textMuted", "controlEdge", "surfaceRaised"]

                Rectangle {
                    required property string modelData

                    width: root.wide ? Theme.spaceXl : Theme.iconLarge
                    height: width
                    radius: width / 2
                    color: root.colors[modelData]
                }
            }
        }
    }
    Row {
        x: about.x
        y: root.height - about.y - Theme.controlHeight
        height: Theme.controlHeight
        spacing: Theme.spaceXs

        Button {
            id: save

            visible: root.choice.unsaved
            enabled: root.choice.drawable
            text: qsTr("Save avatar")
            ink: root.colors.textOnAccent
            onClicked: root.choice.save()

            background: ControlGround {
                control: save
                color: root.colors.accent
            }
        }
        Button {
            visible: root.choice.unsaved
            flat: true
            horizontalPadding: Theme.spaceS
            text: qsTr("Cancel")
            ink: root.colors.textMuted
            onClicked: root.choice.discard()
        }
        Label {
            height: Theme.controlHeight
            visible: !root.choice.unsaved
            verticalAlignment: Text.AlignVCenter
            text: qsTr("On your desktop")
            color: root.colors.accent
            font: Theme.strongFont
        }
    }
    IconButton {
        id: remove

        property bool asking: false

        x: root.width - width - Theme.spaceS
        y: Theme.spaceS
        visible: root.choice.removable && !remove.asking
        iconName: "trash"
        text: qsTr("Remove this avatar")
        onClicked: remove.asking = true

        Connections {
            function onPuppetChanged(): void {
                remove.asking = false;
            }

            target: root.choice
        }
    }
    Button {
        x: root.width - width - Theme.spaceS
        y: Theme.spaceS
        visible: remove.asking
        text: qsTr("Delete its files")
        ink: Theme.danger
        onClicked: root.choice.remove()
    }
}
