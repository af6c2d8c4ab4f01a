pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import Cere.Controls

// A menu of `entries`. Each has an id and a title, and may have an icon, a hint, and checked, danger or
// divided (a line above it).
Floater {
    id: root

    property var entries: []
    signal chosen(string entryId)

    function choose(index: int): void {
        const entryId = root.entries[index].id;
        root.close();
        root.chosen(entryId);
    }
    // Under `item`, or over it where there is no room.
    function openAt(item: Item): void {
        root.parent = item;
        root.open();
        const below = item.mapToItem(null, 0, item.height).y + root.height + Theme.spaceM < item.Window.height;
        root.x = item.mapToItem(null, 0, 0).x > root.width ? item.width - root.width : 0;
        root.y = below ? item.height + Theme.spaceXs : -root.height - Theme.spaceXs;
    }
    function openAtPoint(item: Item, point: point): void {
        root.parent = item;
        root.x = point.x;
        root.y = point.y;
        root.open();
    }

    implicitWidth: Theme.controlHeight * 8
    implicitHeight: root.entries.length * Theme.controlHeight + root.entries.filter(entry => entry.divided).length * Theme.spaceS + 2 * padding
    padding: Theme.spaceXs
    dim: false

    ListView {
        id: list

        anchors.fill: parent
        clip: true
        focus: true
        model: root.visible ? root.entries : []
        keyNavigationWraps: true
        highlightMoveDuration: 0
        boundsBehavior: Flickable.StopAtBounds
        Accessible.role: Accessible.PopupMenu
        Keys.onSpacePressed: root.choose(list.currentIndex)
        T.ScrollBar.vertical: ScrollBar {}
        Keys.onReturnPressed: root.choose(list.currentIndex)
        Keys.onEnterPressed: root.choose(list.currentIndex)

        delegate: T.AbstractButton {
            id: entry

            required property int index
            required property var modelData
            readonly property color ink: entry.modelData.danger ? Theme.danger : Theme.text

            objectName: "menu:" + entry.modelData.id
            width: list.width
            height: Theme.controlHeight + topInset
            topInset: entry.modelData.divided ? Theme.spaceS : 0
            topPadding: topInset
            horizontalPadding: Theme.spaceS
            hoverEnabled: true
            text: entry.modelData.title
            Accessible.role: Accessible.MenuItem
            onClicked: root.choose(entry.index)
            onHoveredChanged: {
                if (entry.hovered)
                    list.currentIndex = entry.index;
            }

            contentItem: RowLayout {
                spacing: Theme.spaceS

                Icon {
                    name: entry.modelData.icon ?? ""
                    color: entry.modelData.danger ? Theme.danger : Theme.textMuted
                }
                Label {
                    text: entry.text
                    color: entry.ink
                    Layout.fillWidth: true
                    Accessible.ignored: true
                }
                Caption {
                    text: entry.modelData.hint ?? ""
                }
                Icon {
                    visible: entry.modelData.checked === true
                    name: "check"
                    color: Theme.accent
                }
            }
            background: Rectangle {
                radius: Theme.radiusControl
                color: Theme.stateLayer(entry.ListView.isCurrentItem, entry.down)
            }

            Divider {
                visible: entry.topInset > 0
                y: Theme.spaceXs - 1
                width: entry.width
            }
        }
    }
}
