pragma ComponentBehavior: Bound

import QtQuick
import Cere.Controls
import Cere.Permissions

Card {
    id: root

    required property PermissionCenter view
    property bool composing: false
    property bool cli: false
    property bool computer: false
    readonly property int live: root.view.leases.count

    title: qsTr("Power sessions")
    iconName: "bolt"
    note: root.view.outcomes.power ?? qsTr("Let chosen conversations of one project work unasked, for up to two hours. Ending it stops their work.")
    error: root.view.errors.power ?? ""
    // Each session is chosen afresh.
    onLiveChanged: root.composing = root.cli = root.computer = false

    Repeater {
        model: root.view.leases

        Column {
            id: lease

            required property string leaseId
            required property string powers
            required property string place
            required property string remaining

            spacing: Theme.spaceS
            bottomPadding: Theme.spaceXs

            ItemRow {
                width: root.innerWidth
                text: lease.powers
                note: lease.place

                Badge {
                    text: qsTr("%1 left").arg(lease.remaining)
                    tone: Theme.warning
                }
            }
            Row {
                spacing: Theme.spaceS

                Button {
                    text: qsTr("End now")
                    onClicked: root.view.endPower(lease.leaseId)
                }
                Button {
                    flat: true
                    text: qsTr("Renew for %1 min").arg(minutes.text)
                    onClicked: root.view.renewPower(lease.leaseId, minutes.text)
                }
            }
        }
    }
    Button {
        objectName: "composePower"
        visible: !root.composing && (root.live === 0 || root.view.candidates.count > 0)
        enabled: root.view.candidates.count > 0
        text: enabled ? qsTr("New power session…") : qsTr("Needs a saved conversation with a project")
        onClicked: root.composing = true
    }
    Column {
        visible: root.composing
        spacing: Theme.spaceM

        Divider {
            width: root.innerWidth
        }
        SwitchRow {
            width: root.innerWidth
            text: qsTr("CLI full access")
            note: qsTr("Agents run any command, with no sandbox and no prompt. That includes controlling your desktop.")
            on: root.cli
            onToggled: root.cli = !root.cli
        }
        SwitchRow {
            width: root.innerWidth
            text: qsTr("Computer control")
            note: qsTr("The desktop categories that are on need no approval, and captures go straight to the model.")
            on: root.computer
            onToggled: root.computer = !root.computer
        }
        Caption {
            width: root.innerWidth
            text: qsTr("For these conversations in %1").arg(root.view.project)
            font: Theme.captionStrongFont
        }
        Repeater {
            model: root.view.candidates

            SwitchRow {
                required property string candidateId
                required property string title
                required property bool chosen
                required property bool idle
                required note

                width: root.innerWidth
                enabled: idle
                text: title
                on: chosen
                onToggled: root.view.toggleCandidate(candidateId)
            }
        }
        Row {
            spacing: Theme.spaceS

            Field {
                id: minutes

                objectName: "powerMinutes"
                width: Theme.controlHeight * 1.75
                text: "15"
                maximumLength: 3
                Accessible.name: qsTr("Minutes")
            }
            Label {
                anchors.verticalCenter: parent.verticalCenter
                text: qsTr("minutes")
                rightPadding: Theme.spaceS
            }
            Button {
                objectName: "startPower"
                primary: true
                enabled: root.cli || root.computer
                iconName: "bolt"
                text: qsTr("Start")
                onClicked: root.view.startPower(root.cli, root.computer, minutes.text)
            }
            Button {
                flat: true
                text: qsTr("Cancel")
                onClicked: root.composing = false
            }
        }
    }
}
