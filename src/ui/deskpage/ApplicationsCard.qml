pragma ComponentBehavior: Bound

import QtQuick
import Cere.Controls
import Cere.Desk

Card {
    id: root

    required property ApplicationsView view
    signal allRequested

    title: qsTr("Applications")
    iconName: "grid"
    note: root.view.problem || root.view.missing
    error: root.view.error

    Grid {
        id: tiles

        columns: Math.max(1, Math.min(4, Math.floor(root.innerWidth / (Theme.readingWidth / 5))))

        Repeater {
            model: root.view.leading

            IconEntry {
                required property string applicationId
                required property string name
                required property string comment
                required iconSource

                width: Math.floor(root.innerWidth / tiles.columns)
                enabled: root.view.missing === ""
                text: name
                note: comment
                onClicked: root.view.launch(applicationId)
            }
        }
    }
    Button {
        objectName: "allApplications"
        visible: root.view.matches.count > root.view.leading.count
        flat: true
        ink: Theme.accent
        horizontalPadding: Theme.spaceS
        text: qsTr("Show all %L1").arg(root.view.matches.count)
        onClicked: root.allRequested()
    }
}
