pragma ComponentBehavior: Bound

import QtQuick
import Cere.Controls
import Cere.Avatars

// The gallery, under a preview of the one that is being tried.
Column {
    id: root

    required property AvatarChoice view
    readonly property bool wide: root.width > Theme.readingWidth * 0.65

    spacing: Theme.spaceM

    FittingRoom {
        width: root.width
        choice: root.view
        wide: root.wide
    }
    Banner {
        width: root.width
        text: root.view.problem
    }
    Banner {
        width: root.width
        text: root.view.flaws
        tone: Theme.warning
    }
    GridView {
        id: gallery

        readonly property int faceSize: root.wide ? Theme.spaceXxl + Theme.spaceXl : Theme.spaceXxl + Theme.spaceM
        readonly property int columns: Math.max(1, Math.floor(root.width / (gallery.faceSize + (root.wide ? Theme.spaceM : Theme.spaceL))))

        objectName: "avatarGallery"
        width: root.width
        height: Math.ceil(gallery.count / gallery.columns) * gallery.cellHeight
        cellWidth: Math.max(1, Math.floor(root.width / gallery.columns))
        cellHeight: gallery.faceSize + Theme.spaceXxl + Theme.spaceXs
        interactive: false
        activeFocusOnTab: true
        currentIndex: -1
        model: root.view.rows
        Accessible.role: Accessible.List
        Accessible.name: qsTr("Avatars")
        Keys.onLeftPressed: root.view.tryOn(root.view.index - 1)
        Keys.onRightPressed: root.view.tryOn(root.view.index + 1)
        Keys.onUpPressed: root.view.tryOn(root.view.index - gallery.columns)
        Keys.onDownPressed: root.view.tryOn(root.view.index + gallery.columns)
        Keys.onReturnPressed: {
            if (root.view.unsaved && root.view.drawable)
                root.view.save();
        }

        delegate: AvatarTile {
            required property int index

            width: gallery.cellWidth
            height: gallery.cellHeight
            faceSize: gallery.faceSize
            tried: index === root.view.index
            ringed: tried && gallery.activeFocus
            onClicked: {
                gallery.forceActiveFocus();
                root.view.tryOn(index);
            }
        }
    }
    Divider {
        width: root.width
    }
    Caption {
        width: root.width
        text: qsTr("Bring your own: a Codex pet or a puppet, as a folder or a ZIP file.")
        wrapMode: Text.Wrap
    }
    Row {
        spacing: Theme.spaceS

        Field {
            id: place

            objectName: "avatarPath"
            width: root.width - add.width - Theme.spaceS
            placeholderText: qsTr("Type its path, or drop it here")
            invalid: root.view.addingProblem !== ""
            Accessible.name: qsTr("Path of a pet to add")
            onAccepted: root.view.add(place.text)

            DropArea {
                anchors.fill: parent
                keys: ["text/uri-list"]
                onDropped: drop => root.view.add(String(drop.urls[0]))
            }
            Connections {
                function onAdded(): void {
                    place.clear();
                    gallery.forceActiveFocus();
                }

                target: root.view
            }
        }
        Button {
            id: add

            enabled: place.text.trim() !== "" && !root.view.adding
            iconName: "plus"
            text: qsTr("Add")
            Accessible.name: qsTr("Add pet")
            onClicked: root.view.add(place.text)
        }
    }
    Banner {
        width: root.width
        text: root.view.addingProblem
    }
}
