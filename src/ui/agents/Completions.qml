pragma ComponentBehavior: Bound

import QtQuick
import Cere.Controls
import Cere.Agents

Rectangle {
    id: root

    required property Completer view

    visible: root.view.offers.count > 0
    implicitHeight: list.height + 2 * Theme.spaceXs
    radius: Theme.radiusCard
    color: Theme.surface
    border.color: Theme.outline

    Column {
        id: list

        x: Theme.spaceXs
        y: Theme.spaceXs
        width: root.width - 2 * x

        Repeater {
            model: root.view.offers

            ListEntry {
                required property int index
                required property string offer
                required property string description

                objectName: "offer:" + offer
                width: list.width
                focusPolicy: Qt.NoFocus
                text: offer
                note: current ? description : ""
                hint: current ? qsTr("Tab") : ""
                current: index === root.view.current
                onClicked: root.view.accept(index)
            }
        }
    }
}
