import QtQuick
import Cere.Controls
import Cere.Web

// Has the next message searched for before the model answers it.
Button {
    id: root

    required property WebOptions view

    objectName: "searchWeb"
    visible: root.view.offered
    flat: true
    horizontalPadding: Theme.spaceS
    highlighted: root.view.searching
    iconName: root.view.searching ? "check" : "globe"
    ink: root.view.searching ? Theme.accent : Theme.textMuted
    text: root.Window.width > Theme.readingWidth ? qsTr("Search web") : qsTr("Web")
    Accessible.role: Accessible.CheckBox
    Accessible.checked: root.view.searching
    Accessible.name: root.view.searching ? qsTr("Search web: on") : qsTr("Search web: off")
    onClicked: root.view.toggleSearching()

    Tip {
        visible: root.hovered && !root.down
        text: qsTr("Search first, with your next message as a public query")
    }
}
