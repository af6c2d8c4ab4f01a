import QtQuick
import Cere.Controls
import Cere.Web

// Laid out like a setting's row.
Column {
    id: root

    required property WebOptions view
    readonly property bool wide: root.width > Theme.readingWidth * 0.7

    spacing: Theme.spaceS

    Grid {
        columns: root.wide ? 2 : 1
        columnSpacing: Theme.spaceL
        rowSpacing: Theme.spaceS
        verticalItemAlignment: Grid.AlignVCenter

        Column {
            id: words

            width: root.wide ? root.width - picker.width - Theme.spaceL : root.width
            spacing: 2

            Label {
                text: qsTr("Search engine")
            }
            Caption {
                width: words.width
                text: root.view.engineHelp
                wrapMode: Text.Wrap
            }
        }
        Picker {
            id: picker

            objectName: "web.engine"
            width: root.wide ? Theme.controlHeight * 8.75 : root.width
            options: root.view.engines
            value: root.view.engine
            label: root.view.engineName
            Accessible.name: qsTr("Search engine")
            onPicked: value => root.view.chooseEngine(value)
        }
    }
    Banner {
        width: root.width
        text: root.view.problem
        tone: Theme.warning
    }
}
