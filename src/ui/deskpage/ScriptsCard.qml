pragma ComponentBehavior: Bound

import QtQuick
import Cere.Controls
import Cere.Desk

Card {
    id: root

    required property ScriptsView view
    signal manageRequested

    title: qsTr("Saved scripts")
    iconName: "terminal"
    note: root.view.problem || (root.view.scripts.count === 0 ? qsTr("Save a program with its arguments, and run it from here.") : "")
    error: root.view.error

    Repeater {
        model: root.view.scripts

        ItemRow {
            id: row

            required property string name
            required property string command
            required property bool running

            width: root.innerWidth
            text: row.name
            note: row.command

            Button {
                text: row.running ? qsTr("Stop") : qsTr("Run")
                Accessible.name: row.running ? qsTr("Stop %1").arg(row.name) : qsTr("Run %1").arg(row.name)
                onClicked: row.running ? root.view.stop(row.name) : root.view.run(row.name)
            }
        }
    }
    Rectangle {
        width: root.innerWidth
        height: Math.ceil(output.implicitHeight)
        visible: root.view.output !== ""
        radius: Theme.radiusControl
        color: Theme.background

        SelectableText {
            id: output

            width: root.innerWidth
            padding: Theme.spaceM
            text: root.view.output
            font: Theme.codeFont
            Accessible.name: text
        }
    }
    Button {
        flat: true
        ink: Theme.accent
        horizontalPadding: Theme.spaceS
        x: -Theme.spaceS
        text: qsTr("Manage scripts")
        onClicked: root.manageRequested()
    }
}
