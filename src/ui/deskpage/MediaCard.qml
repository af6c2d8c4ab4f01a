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
            enabled: root.view.canGoBack
            command: "previous"
            text: qsTr("Previous")
        }
        MediaButton {
            view: root.view
            enabled: root.view.canToggle
            primary: true
            command: root.view.playing ? "pause" : "play"
            text: root.view.playing ? qsTr("Pause") : qsTr("Play")
        }
        MediaButton {
            view: root.view
            enabled: root.view.canGoOn
            command: "next"
            text: qsTr("Next")
        }
    }
}
