pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Layouts
import Cere.Controls
import Cere.Memory

Column {
    id: root

    required property MemoryView view
    readonly property RecordList list: root.view.records

    spacing: Theme.spaceS

    Connections {
        function onNoteSaved(): void {
            note.clear();
        }

        target: root.list
    }
    RowLayout {
        width: root.width
        visible: root.view.enabled
        spacing: Theme.spaceS

        Field {
            id: note

            objectName: "memoryNote"
            placeholderText: local.checked ? qsTr("A note that stays on this computer") : qsTr("A note to remember")
            Accessible.name: placeholderText
            onAccepted: root.list.addNote(text, local.checked)
            Layout.fillWidth: true
        }
        IconButton {
            id: local

            checkable: true
            highlighted: checked
            iconName: "lock"
            text: qsTr("Keep this note local")
        }
        Button {
            text: qsTr("Save")
            primary: true
            enabled: note.length > 0
            onClicked: note.accepted()
        }
    }
    RowLayout {
        width: root.width
        spacing: Theme.spaceS

        SearchField {
            objectName: "memorySearch"
            enabled: root.view.enabled
            placeholderText: qsTr("Search this memory")
            text: root.list.search
            onTextChanged: root.list.search = text
            Layout.fillWidth: true
        }
        Picker {
            options: [
                {
                    value: "",
                    label: qsTr("Everything"),
                    note: ""
                },
                {
                    value: "note",
                    label: qsTr("Notes"),
                    note: ""
                },
                {
                    value: "passage",
                    label: qsTr("Conversations"),
                    note: ""
                },
                {
                    value: "import",
                    label: qsTr("Imports"),
                    note: ""
                }
            ]
            value: root.list.kind
            label: root.view.board.labelOf(options, value, "")
            Accessible.name: qsTr("Kind of record")
            onPicked: value => root.list.kind = value
        }
    }
    Banner {
        width: root.width
        text: root.list.coverage
        tone: Theme.warning
    }
    Caption {
        topPadding: Theme.spaceS
        text: root.view.counts
    }
    Repeater {
        model: root.list.rows

        RecordCard {
            width: root.width
            view: root.view
        }
    }
    Button {
        visible: root.list.more
        text: qsTr("Show older")
        onClicked: root.list.showMore()
    }
    EmptyState {
        width: root.width
        topPadding: Theme.spaceXxl
        visible: root.list.loaded && root.list.rows.count === 0
        iconName: root.list.search !== "" ? "search" : "layers"
        text: root.list.search !== "" ? qsTr("Memory has nothing on that.") : qsTr("Nothing yet. Completed turns and saved notes appear here.")
    }
}
