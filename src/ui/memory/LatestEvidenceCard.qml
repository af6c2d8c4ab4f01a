pragma ComponentBehavior: Bound

import QtQuick
import Cere.Controls
import Cere.Memory

Column {
    id: root

    required property LatestEvidence view

    visible: root.view.passages.length > 0
    spacing: Theme.spaceS

    Caption {
        text: qsTr("Last recalled from memory")
    }
    Repeater {
        model: root.view.passages

        Label {
            required property string modelData

            width: root.width
            leftPadding: Theme.spaceM
            text: modelData
            wrapMode: Text.Wrap

            Rectangle {
                width: 2
                height: parent.height
                color: Theme.outline
            }
        }
    }
}
