pragma ComponentBehavior: Bound

import QtQuick
import Cere.Controls
import Cere.Memory

Column {
    id: root

    required property MemoryView view

    spacing: Theme.spaceS

    Label {
        bottomPadding: Theme.spaceXs
        text: qsTr("Why was this recalled?")
        font: Theme.headingFont
    }
    Repeater {
        model: root.view.evidence

        RecordCard {
            width: root.width
            view: root.view
        }
    }
    EmptyState {
        width: root.width
        topPadding: Theme.spaceXxl
        visible: root.view.evidence.count === 0
        iconName: "info"
        text: qsTr("Nothing that memory holds was recalled for that reply.")
    }
}
