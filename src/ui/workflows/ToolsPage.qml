pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Layouts
import Cere.Controls
import Cere.Workflows

Scroller {
    id: root

    required property ToolsView view

    Card {
        id: calculator

        title: qsTr("Calculator")
        iconName: "plus"
        error: root.view.error
        Layout.fillWidth: true

        Field {
            objectName: "sum"
            width: calculator.innerWidth
            maximumLength: 500
            placeholderText: qsTr("2^10 / 3, or 5 km to miles, then Enter")
            Accessible.name: qsTr("Sum or conversion")
            onAccepted: root.view.calculate(text)
        }
        SelectableText {
            width: calculator.innerWidth
            visible: text !== ""
            text: root.view.remark
            color: Theme.accent
            font: Theme.headingFont
            Accessible.name: text
        }
    }
    Card {
        id: profiles

        title: qsTr("Profile")
        iconName: "monitor"
        note: qsTr("Each keeps her quiet and in one place. With Gaming and Presentation, fullscreen windows cover her. Approvals still appear.")
        Layout.fillWidth: true

        Flow {
            width: profiles.innerWidth
            spacing: Theme.spaceS

            Repeater {
                model: [["normal", qsTr("Normal")], ["focus", qsTr("Focus")], ["gaming", qsTr("Gaming")], ["presentation", qsTr("Presentation")]]

                Chip {
                    required property var modelData

                    text: modelData[1]
                    on: root.view.profile === modelData[0]
                    onClicked: root.view.enter(modelData[0])
                }
            }
        }
    }
    NotesCard {
        view: root.view.notes
        Layout.fillWidth: true
    }
    RoutinesCard {
        view: root.view.routines
        Layout.fillWidth: true
    }
}
