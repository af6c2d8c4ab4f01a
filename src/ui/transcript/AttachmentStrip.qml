pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Templates as T
import Cere.Controls

// Attachments, each with a thumbnail or an icon, its name and its size.
Flow {
    id: root

    required property var files
    property bool removable: false
    signal opened(var file)
    signal removed(var file)

    spacing: Theme.spaceS

    Repeater {
        model: root.files

        T.AbstractButton {
            id: chip

            required property var modelData

            width: Math.min(words.x + Math.ceil(Math.max(name.implicitWidth, size.implicitWidth)) + words.endRoom, Theme.controlHeight * 6, root.width)
            height: Theme.controlHeightLarge + Theme.spaceS
            hoverEnabled: true
            focusPolicy: Qt.TabFocus
            text: chip.modelData.name
            onClicked: root.opened(chip.modelData)
            Keys.onDeletePressed: root.removed(chip.modelData)

            background: ControlGround {
                control: chip
                color: Theme.surfaceRaised
            }

            Rectangle {
                id: tile

                x: Theme.spaceXs
                y: Theme.spaceXs
                width: Theme.controlHeightLarge
                height: width
                radius: Theme.radiusChip
                color: Theme.wash(Theme.accent)

                Icon {
                    anchors.centerIn: parent
                    width: Theme.iconLarge
                    height: width
                    name: chip.modelData.isImage ? "image" : "file"
                    color: Theme.accent
                }
                Image {
                    anchors.fill: parent
                    source: chip.modelData.picture
                    sourceSize.width: 2 * tile.width
                    sourceSize.height: 2 * tile.width
                    fillMode: Image.PreserveAspectCrop
                    asynchronous: true
                    autoTransform: true
                }
            }
            Column {
                id: words

                readonly property int endRoom: root.removable ? Theme.controlHeight : Theme.spaceM

                x: tile.x + tile.width + Theme.spaceS
                width: chip.width - x - words.endRoom
                anchors.verticalCenter: parent.verticalCenter

                Caption {
                    id: name

                    width: words.width
                    text: chip.text
                    color: Theme.text
                    font: Theme.captionStrongFont
                    elide: Text.ElideMiddle
                    Accessible.ignored: true
                }
                Caption {
                    id: size

                    text: chip.modelData.size
                }
            }
            IconButton {
                x: chip.width - width - Theme.spaceXs
                anchors.verticalCenter: parent.verticalCenter
                visible: root.removable
                small: true
                iconName: "close"
                text: qsTr("Remove %1").arg(chip.text)
                onClicked: root.removed(chip.modelData)
            }
        }
    }
}
