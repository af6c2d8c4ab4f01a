import QtQuick
import QtQuick.Layouts
import Cere.Controls
import Cere.Memory

// A note, a passage or a fact, with where it is from.
Tile {
    id: root

    required property var record
    required property MemoryView view
    property bool actions: true
    property bool expanded: false

    RowLayout {
        width: root.innerWidth
        spacing: Theme.spaceXs

        Caption {
            text: root.record.origin
            Layout.fillWidth: true
        }
        IconButton {
            visible: root.actions && !root.record.localOnly
            small: true
            iconName: "lock"
            text: qsTr("Keep local")
            onClicked: root.view.keepLocal(root.record.id)
        }
        IconButton {
            visible: root.actions
            small: true
            iconName: "trash"
            text: qsTr("Forget…")
            onClicked: root.view.askToForget(root.record.id)
        }
    }
    Label {
        id: body

        width: root.innerWidth
        text: root.record.text
        wrapMode: Text.Wrap
        elide: Text.ElideRight
        maximumLineCount: root.expanded ? 1000 : 5
    }
    Button {
        visible: body.truncated
        flat: true
        ink: Theme.accent
        text: qsTr("Show all")
        onClicked: root.expanded = true
    }
    Caption {
        width: root.innerWidth
        visible: text !== ""
        text: root.record.reason
        wrapMode: Text.Wrap
    }
    Flow {
        width: root.innerWidth
        visible: root.record.localOnly || root.record.warning !== "" || root.record.usage !== ""
        spacing: Theme.spaceXs

        Badge {
            visible: text !== ""
            text: root.record.usage
            tone: Theme.accent
        }
        Badge {
            visible: text !== ""
            text: root.record.warning
            tone: Theme.warning
        }
        Badge {
            visible: root.record.localOnly
            text: qsTr("Local only")
        }
    }
}
