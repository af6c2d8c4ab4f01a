pragma ComponentBehavior: Bound

import QtQuick
import Cere.Controls
import Cere.Phone

Column {
    id: root

    required property PhonesView view
    readonly property bool hasPhones: root.view.phones.count > 0

    spacing: Theme.spaceM

    ItemRow {
        width: root.width
        text: root.hasPhones ? qsTr("Paired phones") : qsTr("No phone is paired")
        note: root.view.url === "" ? qsTr("To pair one, choose an address below and let phones connect.") : qsTr("A phone sees only the projects that you share with it.")
        wraps: true

        Button {
            enabled: root.view.url !== "" && !steps.visible
            primary: enabled && !root.hasPhones
            text: qsTr("Pair a phone")
            onClicked: root.view.offer()
        }
    }
    PairingSteps {
        id: steps

        width: root.width
        view: root.view
    }
    Banner {
        width: root.width
        text: root.view.error
    }
    Repeater {
        model: root.view.phones

        ItemRow {
            id: phone

            required property string phoneId
            required property string name
            required property string standing
            required property bool connected

            width: root.width
            text: phone.name
            note: phone.connected ? qsTr("Connected") : phone.standing
            noteColor: phone.connected ? Theme.success : Theme.textMuted

            Chip {
                visible: root.view.phones.count > 1
                on: phone.phoneId === root.view.chosen
                text: qsTr("Grants")
                Accessible.name: qsTr("Grants of %1").arg(phone.name)
                onClicked: root.view.choose(phone.phoneId)
            }
            Button {
                text: qsTr("Revoke")
                ink: Theme.danger
                Accessible.name: qsTr("Revoke %1").arg(phone.name)
                onClicked: root.view.revoke(phone.phoneId)
            }
        }
    }
    Divider {
        width: root.width
        visible: root.hasPhones
    }
    Repeater {
        model: root.view.grants

        GrantRow {
            width: root.width
            view: root.view
        }
    }
    Picker {
        width: Math.min(root.width, Theme.controlHeight * 8.75)
        visible: root.hasPhones && root.view.projects.length > 0
        options: root.view.projects
        value: "none"
        label: qsTr("Share a project…")
        Accessible.name: qsTr("Share a project")
        onPicked: project => root.view.grant(project, ["read"])
    }
    Caption {
        visible: root.view.actions.count > 0
        text: qsTr("Latest actions")
        font: Theme.captionStrongFont
    }
    Repeater {
        model: root.view.actions

        ItemRow {
            required property string what
            required property string circumstances

            width: root.width
            text: what
            note: circumstances
        }
    }
}
