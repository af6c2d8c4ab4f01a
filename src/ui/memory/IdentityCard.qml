pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Layouts
import Cere.Controls
import Cere.Memory

Card {
    id: root

    required property FactBoard board
    property string first
    property string second

    title: qsTr("Identity")
    iconName: "person"
    note: qsTr("Recall treats two names that are the same as one. No record is rewritten, so any decision can be reverted.")

    RowLayout {
        width: root.innerWidth
        visible: root.board.editable
        spacing: Theme.spaceS

        Picker {
            objectName: "firstEntity"
            options: root.board.entities
            value: root.first
            label: root.board.labelOf(options, value, qsTr("One name"))
            Accessible.name: qsTr("One name")
            onPicked: value => root.first = value
            Layout.fillWidth: true
            Layout.preferredWidth: 1
        }
        Picker {
            objectName: "secondEntity"
            options: root.board.entities
            value: root.second
            label: root.board.labelOf(options, value, qsTr("Another"))
            Accessible.name: qsTr("Another name")
            onPicked: value => root.second = value
            Layout.fillWidth: true
            Layout.preferredWidth: 1
        }
    }
    Flow {
        width: root.innerWidth
        visible: root.board.editable
        enabled: root.first !== "" && root.second !== "" && root.first !== root.second
        spacing: Theme.spaceS

        Button {
            text: qsTr("Same")
            onClicked: root.board.decide(root.first, root.second, "same")
        }
        Button {
            text: qsTr("Not the same")
            onClicked: root.board.decide(root.first, root.second, "notSame")
        }
        Button {
            text: qsTr("Possible")
            onClicked: root.board.decide(root.first, root.second, "possible")
        }
    }
    Repeater {
        model: root.board.identities

        RowLayout {
            id: decision

            required property string decisionId
            required property string verdict
            required property string note

            width: root.innerWidth

            Label {
                text: decision.note === "" ? decision.verdict : qsTr("%1. %2").arg(decision.verdict).arg(decision.note)
                wrapMode: Text.Wrap
                Layout.fillWidth: true
            }
            Button {
                visible: root.board.editable
                flat: true
                text: qsTr("Revert")
                onClicked: root.board.revert(decision.decisionId)
            }
        }
    }
}
