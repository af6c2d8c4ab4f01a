pragma ComponentBehavior: Bound

import QtQuick
import Cere.Controls
import Cere.Workflows

Card {
    id: root

    required property CapsuleView view
    readonly property var capsule: root.view.capsule
    readonly property int revision: root.capsule.revision ?? 0

    title: root.revision > 0 ? qsTr("Capsule, revision %1").arg(root.revision) : qsTr("Capsule")
    iconName: "bookmark"
    error: root.view.error

    Repeater {
        model: [["goal", qsTr("Goal")], ["decisions", qsTr("Decisions")], ["constraints", qsTr("Constraints")], ["nextSteps", qsTr("Next steps")]]

        Column {
            id: part

            required property var modelData

            spacing: Theme.spaceXs

            Caption {
                text: part.modelData[1]
            }
            Editor {
                objectName: "capsule:" + part.modelData[0]
                width: root.innerWidth
                text: root.capsule[part.modelData[0]] ?? ""
                Accessible.name: part.modelData[1]
                onTextChanged: {
                    if (activeFocus)
                        root.view.edit(part.modelData[0], text);
                }
            }
        }
    }
    Flow {
        width: root.innerWidth
        enabled: !root.view.busy
        spacing: Theme.spaceS

        Button {
            primary: true
            visible: root.view.edited
            text: root.view.conflicted ? qsTr("Save mine as the next revision") : qsTr("Save capsule")
            onClicked: root.view.conflicted ? root.view.saveAsNewest() : root.view.save()
        }
        Button {
            flat: true
            visible: root.view.edited
            text: qsTr("Discard my edit")
            onClicked: root.view.discard()
        }
        Button {
            visible: !root.view.edited
            enabled: root.revision > 0
            text: qsTr("Resume in a draft")
            onClicked: root.view.resume()
        }
    }
}
