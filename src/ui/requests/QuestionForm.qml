pragma ComponentBehavior: Bound

import QtQuick
import Cere.Controls
import Cere.Requests

Scroller {
    id: root

    required property var fields
    required property bool canType
    signal typingRequested
    signal accepted

    padding: 0

    // One plain column: Qt 6.4's nested layouts go stale when their children are made while hidden.
    Column {
        spacing: Theme.spaceL

        Repeater {
            model: root.fields

            QuestionItem {
                id: item

                required property QuestionField modelData

                width: Math.min(root.columnWidth, root.width) - Theme.spaceS
                field: modelData
                canType: root.canType
                onTypingRequested: root.typingRequested()
                onAccepted: root.accepted()

                Connections {
                    target: item.field

                    function onNeedsAttention(): void {
                        root.reveal(item);
                    }
                }
            }
        }
    }
}
