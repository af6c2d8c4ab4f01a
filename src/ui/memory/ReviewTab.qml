pragma ComponentBehavior: Bound

import QtQuick
import Cere.Controls
import Cere.Memory

Column {
    id: root

    required property MemoryView view

    spacing: Theme.spaceS

    Repeater {
        model: root.view.board.waiting

        FactCard {
            width: root.width
            view: root.view
        }
    }
    EmptyState {
        width: root.width
        topPadding: Theme.spaceXxl
        visible: root.view.board.waiting.count === 0
        iconName: "check"
        text: qsTr("Nothing waits for review. A message’s menu has “Propose for memory”.")
    }
}
