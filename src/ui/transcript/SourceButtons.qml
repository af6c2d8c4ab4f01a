pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Templates as T
import Cere.Controls

// The pages that a reply drew on. Each shows its real host, since its title comes from a stranger.
Flow {
    id: root

    // Each has a `url`, a `shownUrl`, a `host` and a `title`.
    required property var sources
    readonly property int widest: Math.min(Theme.controlHeight * 7.5, (root.width - root.spacing) / 2)
    signal opened(string address)

    spacing: Theme.spaceXs
    Accessible.role: Accessible.List
    Accessible.name: qsTr("Sources")

    Repeater {
        model: root.sources

        T.Button {
            id: chip

            required property var modelData
            // A title needs room for a few words.
            readonly property bool titled: chip.modelData.title !== "" && root.widest - title.x > 2 * Theme.controlHeight

            width: chip.titled ? Math.min(title.x + Math.ceil(title.implicitWidth) + Theme.spaceM, root.widest) : host.x + host.width + Theme.spaceM
            height: Theme.controlHeight - Theme.spaceXs
            hoverEnabled: true
            focusPolicy: Qt.TabFocus
            text: qsTr("Source: %1").arg(chip.modelData.host)
            onClicked: root.opened(chip.modelData.url)

            background: ControlGround {
                control: chip
                radius: height / 2
                color: Theme.surfaceRaised
            }

            Icon {
                id: globe

                x: Theme.spaceS
                anchors.verticalCenter: parent.verticalCenter
                name: "globe"
                color: Theme.accent
            }
            Caption {
                id: host

                x: globe.x + globe.width + Theme.spaceXs
                width: Math.min(Math.ceil(implicitWidth), Theme.controlHeight * 6)
                anchors.verticalCenter: parent.verticalCenter
                text: chip.modelData.host
                color: Theme.text
                font: Theme.captionStrongFont
                elide: Text.ElideLeft
                Accessible.ignored: true
            }
            Caption {
                id: title

                x: host.x + host.width + Theme.spaceS
                width: chip.width - x - Theme.spaceS
                anchors.verticalCenter: parent.verticalCenter
                visible: chip.titled
                text: chip.modelData.title
                Accessible.ignored: true
            }
            Tip {
                visible: chip.hovered && !chip.down
                text: chip.modelData.shownUrl
            }
        }
    }
}
