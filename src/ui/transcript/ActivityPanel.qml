pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Templates as T
import Cere.Controls
import Cere.Transcript

// What the provider is doing, on a bar that unfolds to its tools and subagents.
Rectangle {
    id: root

    required property ActivityFeed activity
    required property string doing
    required property int listHeight
    readonly property bool unfolded: root.activity.open && root.activity.count > 0

    implicitHeight: bar.height + (root.unfolded ? Math.min(Math.ceil(steps.contentHeight), steps.height) + Theme.spaceXs : 0)
    clip: true
    radius: Theme.radiusCard
    color: root.unfolded ? Theme.surface : "transparent"

    T.AbstractButton {
        id: bar

        objectName: "activity"
        width: root.width
        height: Theme.controlHeight
        enabled: root.activity.count > 0
        hoverEnabled: true
        focusPolicy: Qt.TabFocus
        text: (qsTr("Activity") + " " + root.activity.running).trim()
        onClicked: root.activity.open = !root.activity.open

        background: ControlGround {
            control: bar
            radius: Theme.radiusCard
        }

        Row {
            x: Theme.spaceM
            height: bar.height
            spacing: Theme.spaceS

            Icon {
                y: Math.round((bar.height - height) / 2)
                name: "activity"
                color: root.doing !== "" ? Theme.accent : Theme.textMuted
            }
            Caption {
                y: Math.round((bar.height - height) / 2)
                text: root.doing !== "" ? root.doing : qsTr("Activity")
                font: Theme.captionStrongFont
            }
            Badge {
                y: Math.round((bar.height - height) / 2)
                visible: text !== ""
                text: root.activity.running
                tone: Theme.accent
            }
        }
        Caption {
            anchors.right: arrow.left
            anchors.rightMargin: Theme.spaceXs
            anchors.verticalCenter: parent.verticalCenter
            visible: bar.enabled
            text: root.activity.count === 1 ? qsTr("1 step") : qsTr("%1 steps").arg(root.activity.count)
        }
        Icon {
            id: arrow

            x: bar.width - width - Theme.spaceM
            anchors.verticalCenter: parent.verticalCenter
            visible: bar.enabled
            name: root.unfolded ? "down" : "up"
        }
    }
    ListView {
        id: steps

        property bool following: true

        x: Theme.spaceXs
        y: bar.height
        width: root.width - 2 * x
        height: root.listHeight // Not its content's, which a list estimates from what fits.
        visible: root.unfolded
        clip: true
        pixelAligned: true
        boundsBehavior: Flickable.StopAtBounds
        currentIndex: -1
        model: root.Window.window?.visible ? root.activity.steps : null
        onMovementEnded: steps.following = steps.atYEnd
        onCountChanged: toEnd.start()
        Accessible.role: Accessible.List
        Accessible.name: qsTr("Tools and subagents")
        T.ScrollBar.vertical: ScrollBar {}

        delegate: StepEntry {
            required property double message

            width: steps.width
            onToggled: {
                steps.following = false;
                root.activity.toggle(message);
            }
        }
    }
    Timer {
        id: toEnd

        interval: 0
        onTriggered: {
            if (steps.following)
                steps.positionViewAtEnd();
        }
    }
    Connections {
        function onOpenChanged(): void {
            steps.following = true;
        }
        function onRevealed(row: int): void {
            steps.following = false;
            steps.positionViewAtIndex(row, ListView.Beginning);
        }

        target: root.activity
    }
}
