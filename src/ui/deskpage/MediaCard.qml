import QtQuick
import Cere.Controls
import Cere.Desk

Card {
    id: root

    required property MediaView view

    title: qsTr("Media")
    iconName: "music"
    note: root.view.problem
    error: root.view.error

    ItemRow {
        width: root.innerWidth
        visible: root.view.problem === ""
        spacing: Theme.spaceXs
        text: root.view.title
        note: root.view.note

        MediaButton {
            view: root.view
            command: "previous"
            text: qsTr("Previous")
        }
        MediaButton {
            view: root.view
            primary: true
            command: root.view.playing ? "pause" : "play"
            text: root.view.playing ? qsTr("Pause") : qsTr("Play")
        }
        MediaButton {
            view: root.view
            command: "next"
            text: qsTr("Next")
        }
    }
}
