pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Layouts
import Cere.Controls
import Cere.Memory

// A fact, the words that it rests on, and what can be done about it.
Tile {
    id: root

    required property var fact
    required property MemoryView view
    readonly property FactBoard board: root.view.board
    readonly property bool proposed: root.fact.status === "candidate"
    readonly property bool editing: root.board.editing === root.fact.id

    RowLayout {
        width: root.innerWidth
        spacing: Theme.spaceS

        Label {
            text: root.fact.text
            font: Theme.strongFont
            wrapMode: Text.Wrap
            Layout.fillWidth: true
        }
        Badge {
            visible: root.fact.status !== "accepted"
            text: root.proposed ? qsTr("Proposed") : root.fact.status === "disputed" ? qsTr("Disputed") : qsTr("Overruled")
            tone: root.proposed ? Theme.accent : root.fact.status === "disputed" ? Theme.warning : Theme.textMuted
            Layout.alignment: Qt.AlignTop
        }
    }
    Caption {
        width: root.innerWidth
        text: root.fact.localOnly ? qsTr("%1 · local only").arg(root.fact.validity) : root.fact.validity
        wrapMode: Text.Wrap
    }
    Repeater {
        model: root.fact.witnesses

        Row {
            id: witness

            required property var modelData

            spacing: Theme.spaceM

            Rectangle {
                width: 2
                height: quotation.height
                radius: 1
                color: Theme.controlEdge
            }
            Column {
                id: quotation

                width: root.innerWidth - x
                spacing: Theme.spaceXs

                Label {
                    width: quotation.width
                    text: witness.modelData.markup
                    textFormat: Text.StyledText
                    color: Theme.textMuted
                    wrapMode: Text.Wrap
                }
                Caption {
                    width: quotation.width
                    text: witness.modelData.origin
                }
            }
        }
    }
    Flow {
        width: root.innerWidth
        topPadding: Theme.spaceXs
        visible: root.board.editable && !root.editing
        spacing: Theme.spaceS

        Button {
            visible: root.fact.status !== "accepted"
            primary: root.fact.status !== "overruled"
            text: root.proposed ? qsTr("Confirm") : qsTr("This one is right")
            onClicked: root.board.rule(root.fact.id, root.proposed ? "confirm" : "prefer")
        }
        Button {
            text: qsTr("Correct")
            onClicked: root.board.editing = root.fact.id
        }
        Button {
            visible: !root.fact.localOnly
            flat: true
            text: qsTr("Keep local")
            onClicked: root.proposed ? root.board.rule(root.fact.id, "confirmLocally") : root.view.keepLocal(root.fact.id)
        }
        Button {
            flat: true
            text: root.proposed ? qsTr("Discard") : qsTr("Forget…")
            onClicked: root.proposed ? root.board.rule(root.fact.id, "discard") : root.view.askToForget(root.fact.id)
        }
    }
    Lazy {
        width: root.innerWidth
        visible: root.editing
        component: root.editing ? form : null
    }

    Component {
        id: form

        FactForm {
            board: root.board
            fact: root.fact
        }
    }
}
