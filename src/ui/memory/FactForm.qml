import QtQuick
import QtQuick.Layouts
import Cere.Controls
import Cere.Memory

// Corrects `fact`, or adds one if there is none.
Column {
    id: root

    required property FactBoard board
    property var fact: null
    property string subjectType: "component"
    property string predicate: "uses"
    property string objectType: "technology"
    property bool negated: root.fact?.negated ?? false
    readonly property var rule: root.board.option(root.board.predicates, root.predicate)

    spacing: Theme.spaceS
    Component.onCompleted: (root.fact ? object : subject).forceActiveFocus()

    RowLayout {
        width: root.width
        visible: !root.fact
        spacing: Theme.spaceS

        Field {
            id: subject

            placeholderText: qsTr("Subject")
            Accessible.name: placeholderText
            Layout.fillWidth: true
        }
        Picker {
            visible: root.rule.picksSubject
            options: root.board.types
            value: root.subjectType
            label: value
            Accessible.name: qsTr("Kind of subject")
            onPicked: value => root.subjectType = value
        }
        Picker {
            options: root.board.predicates
            value: root.predicate
            label: root.rule.label
            Accessible.name: qsTr("Relation")
            onPicked: value => root.predicate = value
        }
    }
    RowLayout {
        width: root.width
        spacing: Theme.spaceS

        Field {
            id: object

            text: root.fact?.value ?? ""
            placeholderText: qsTr("Value")
            Accessible.name: placeholderText
            Layout.fillWidth: true
        }
        Picker {
            visible: !root.fact && root.rule.picksObject
            options: root.board.types
            value: root.objectType
            label: value
            Accessible.name: qsTr("Kind of value")
            onPicked: value => root.objectType = value
        }
        Caption {
            text: qsTr("Not so")
        }
        Toggle {
            on: root.negated
            Accessible.name: qsTr("Not so")
            onClicked: root.negated = !root.negated
        }
    }
    RowLayout {
        width: root.width
        spacing: Theme.spaceS

        Field {
            id: validFrom

            text: root.fact?.validFrom ?? ""
            placeholderText: qsTr("From YYYY-MM-DD")
            Accessible.name: placeholderText
            Layout.fillWidth: true
        }
        Field {
            id: validTo

            text: root.fact?.validTo ?? ""
            placeholderText: qsTr("Until YYYY-MM-DD")
            Accessible.name: placeholderText
            Layout.fillWidth: true
        }
    }
    Field {
        id: quote

        width: root.width
        text: root.fact?.quote ?? ""
        placeholderText: qsTr("The words that say so")
        Accessible.name: placeholderText
        onAccepted: if (save.enabled)
            save.clicked()
    }
    Caption {
        width: root.width
        text: root.fact ? qsTr("Quote the passage exactly, or write your own words, which are saved as a note. The old value stays for any time outside the dates.") : qsTr("Your words are saved as a note. Leave out a date that you do not know.")
        wrapMode: Text.Wrap
    }
    Row {
        spacing: Theme.spaceS

        Button {
            id: save

            objectName: "saveFact"
            text: qsTr("Save")
            primary: true
            enabled: object.length > 0 && quote.length > 0 && (root.fact !== null || subject.length > 0)
            onClicked: root.board.save({
                subject: subject.text,
                subjectType: root.subjectType,
                predicate: root.predicate,
                object: object.text,
                objectType: root.objectType,
                negated: root.negated,
                validFrom: validFrom.text,
                validTo: validTo.text,
                quote: quote.text
            })
        }
        Button {
            text: qsTr("Cancel")
            flat: true
            onClicked: root.board.editing = ""
        }
    }
}
