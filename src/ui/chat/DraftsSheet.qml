pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Layouts
import Cere.Controls
import Cere.Chat

// Texts that were cleared from the message box, or written over by another client.
Scroller {
    id: root

    required property Draft draft
    signal done

    padding: 0
    spacing: Theme.spaceXs

    Repeater {
        model: root.draft.earlier

        ListEntry {
            required property int index
            required property string modelData

            objectName: "earlier:" + index
            iconName: "clock"
            text: modelData.slice(0, 200).replace(/\s+/g, " ")
            note: qsTr("%L1 characters").arg(modelData.length)
            Layout.fillWidth: true
            onClicked: {
                root.draft.restore(modelData);
                root.done();
            }
        }
    }
    Button {
        text: qsTr("Forget these")
        Layout.alignment: Qt.AlignRight
        onClicked: {
            root.draft.forgetEarlier();
            root.done();
        }
    }
}
