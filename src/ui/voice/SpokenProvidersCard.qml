pragma ComponentBehavior: Bound

import QtQuick
import Cere.Controls
import Cere.Voice

Column {
    id: root

    required property SpokenProviders view

    spacing: 2

    Label {
        text: root.view.label
    }
    Caption {
        width: root.width
        bottomPadding: Theme.spaceS
        text: root.view.help
        wrapMode: Text.Wrap
    }
    Flow {
        width: root.width
        spacing: Theme.spaceS

        Repeater {
            model: root.view.rows

            Button {
                required property string providerId
                required property string name
                required property bool spoken

                objectName: "speak:" + providerId
                primary: spoken
                iconName: spoken ? "speaker" : "mute"
                text: name
                Accessible.role: Accessible.CheckBox
                Accessible.checked: spoken
                onClicked: root.view.setSpoken(providerId, !spoken)
            }
        }
    }
}
