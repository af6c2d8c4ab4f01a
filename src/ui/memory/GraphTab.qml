pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import Cere.Controls
import Cere.Memory

// The facts that held on a day, as memory knew them at a revision.
Column {
    id: root

    required property MemoryView view
    readonly property FactBoard board: root.view.board

    spacing: Theme.spaceS

    GridLayout {
        id: query

        width: root.width
        columns: root.width > Theme.readingWidth * 0.7 ? 3 : 2
        rowSpacing: Theme.spaceS
        columnSpacing: Theme.spaceS

        SearchField {
            text: root.board.about
            placeholderText: qsTr("Facts about…")
            onTextChanged: root.board.about = text
            Layout.fillWidth: true
            Layout.columnSpan: query.columns === 2 ? 2 : 1
        }
        Field {
            objectName: "memoryDay"
            placeholderText: qsTr("True on YYYY-MM-DD")
            invalid: !root.board.dayIsValid
            Accessible.name: placeholderText
            onEditingFinished: root.board.day = text
            Layout.fillWidth: true
        }
        Field {
            objectName: "memoryRevision"
            placeholderText: qsTr("Known at revision")
            validator: IntValidator {
                bottom: 0
            }
            Accessible.name: placeholderText
            onTextChanged: root.board.revision = text
            Layout.fillWidth: true
        }
    }
    RowLayout {
        width: root.width

        Caption {
            text: root.board.dayIsValid ? root.board.summary : qsTr("Give the day as year-month-day. This is today.")
            wrapMode: Text.Wrap
            Layout.fillWidth: true
        }
        Button {
            enabled: root.view.enabled && root.board.editable
            flat: true
            iconName: "plus"
            text: qsTr("Add a fact")
            onClicked: root.board.editing = "new"
        }
    }
    Tile {
        id: addition

        width: root.width
        visible: root.board.editing === "new"

        Lazy {
            width: addition.innerWidth
            component: addition.visible ? form : null
        }
    }
    Tile {
        id: frame

        width: root.width
        visible: root.board.facts.count > 0

        Flickable {
            width: frame.innerWidth
            height: picture.height + (interactive ? Theme.spaceM : 0)
            contentWidth: picture.width
            interactive: contentWidth > width
            flickableDirection: Flickable.HorizontalFlick
            boundsBehavior: Flickable.StopAtBounds
            clip: true
            pixelAligned: true
            T.ScrollBar.horizontal: ScrollBar {}

            GraphPicture {
                id: picture

                objectName: "memoryGraph"
                board: root.board
                room: frame.innerWidth
                Accessible.role: Accessible.Graphic
                Accessible.name: qsTr("A drawing of the facts below")
                onChosen: name => root.board.about = name
            }
        }
    }
    EmptyState {
        width: root.width
        topPadding: Theme.spaceXl
        visible: root.board.facts.count === 0 && !addition.visible
        iconName: "branch"
        text: root.board.about + root.board.day + root.board.revision !== "" ? qsTr("No fact matches.") : qsTr("No facts yet. Add one, confirm a proposal, or choose an extraction model.")
    }
    Repeater {
        model: root.board.facts

        FactCard {
            width: root.width
            view: root.view
        }
    }
    IdentityCard {
        width: root.width
        visible: root.board.entities.length > 1 || root.board.identities.count > 0
        board: root.board
    }

    Component {
        id: form

        FactForm {
            board: root.board
        }
    }
}
