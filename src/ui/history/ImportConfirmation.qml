import QtQuick
import Cere.Controls
import Cere.History
import Cere.Requests

// Both statements are asked anew for each conversation.
Rectangle {
    id: root

    required property ImportView view
    readonly property string subject: root.view.chosenId

    implicitHeight: column.implicitHeight + 2 * Theme.spaceM
    radius: Theme.radiusCard
    color: Theme.surface
    border.color: Theme.outline
    onSubjectChanged: stopped.checked = trusted.checked = false

    Column {
        id: column

        x: Theme.spaceM
        y: Theme.spaceM
        width: root.width - 2 * Theme.spaceM
        spacing: Theme.spaceXs

        Label {
            width: column.width
            bottomPadding: Theme.spaceXs
            text: root.view.chosenTitle
            font: Theme.strongFont
        }
        OptionRow {
            id: stopped

            objectName: "importStopped"
            width: column.width
            checkable: true
            chosen: checked
            text: qsTr("It has stopped outside Cere")
            description: qsTr("Two programs must not write one history.")
        }
        OptionRow {
            id: trusted

            objectName: "importTrusted"
            width: column.width
            checkable: true
            chosen: checked
            text: qsTr("I trust %1").arg(root.view.chosenProject)
            description: qsTr("%1 loads that folder's configuration, which can run commands.").arg(root.view.agentName)
        }
        Row {
            anchors.right: parent.right
            topPadding: Theme.spaceXs
            spacing: Theme.spaceS

            Button {
                text: qsTr("Cancel")
                onClicked: root.view.choose("")
            }
            Button {
                objectName: "import"
                primary: true
                text: qsTr("Import")
                enabled: stopped.checked && trusted.checked && !root.view.busy
                onClicked: root.view.takeOver()
            }
        }
    }
}
