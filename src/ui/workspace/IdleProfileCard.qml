import QtQuick
import Cere.Workspace

PetChoice {
    id: root

    required property PetOptions view

    label: qsTr("Idle profile")
    help: qsTr("Which gestures she makes at rest, and how much she sways.")
    value: root.view.profile
    options: [
        {"value": "calm", "label": qsTr("Calm")},
        {"value": "natural", "label": qsTr("Natural")},
        {"value": "playful", "label": qsTr("Playful")},
        {"value": "studious", "label": qsTr("Studious")}
    ]
    onPicked: value => root.view.chooseProfile(value)
}
