pragma ComponentBehavior: Bound

import QtQuick
import Cere.Controls
import Cere.Workflows

Card {
    id: root

    required property RecipeView view
    readonly property var chosen: root.view.chosen
    readonly property bool hasChoice: root.chosen.id !== undefined

    title: qsTr("Recipes")
    iconName: "spark"
    note: qsTr("One turn with a deadline, in the open conversation. You read the message before it is sent.")
    error: root.view.error

    Flow {
        width: root.innerWidth
        spacing: Theme.spaceS

        Repeater {
            model: root.view.recipes

            Chip {
                required property var modelData

                text: modelData.title
                on: root.chosen.id === modelData.id
                onClicked: root.view.choose(on ? {} : modelData)
            }
        }
    }
    Repeater {
        model: root.chosen.inputs ?? []

        Column {
            id: input

            required property var modelData
            readonly property string value: root.view.inputs[input.modelData.name] ?? ""

            spacing: Theme.spaceXs

            Caption {
                text: input.modelData.required ? qsTr("%1 (needed)").arg(input.modelData.label) : input.modelData.label
            }
            Editor {
                objectName: "input:" + input.modelData.name
                width: root.innerWidth
                visible: input.modelData.type !== "choice"
                text: input.value
                Accessible.name: input.modelData.label
                onTextChanged: {
                    if (activeFocus)
                        root.view.setInput(input.modelData.name, text);
                }
            }
            Flow {
                width: root.innerWidth
                spacing: Theme.spaceS

                Repeater {
                    model: input.modelData.choices

                    Chip {
                        required property string modelData

                        text: modelData
                        on: modelData === (input.value || input.modelData.choices[0])
                        onClicked: root.view.setInput(input.modelData.name, modelData)
                    }
                }
            }
        }
    }
    Row {
        visible: root.hasChoice
        spacing: Theme.spaceS

        Field {
            id: seconds

            width: 2 * Theme.controlHeight
            text: "300"
            invalid: !acceptableInput
            Accessible.name: qsTr("Deadline in seconds")
            onTextEdited: root.view.dropPreview()

            validator: IntValidator {
                bottom: 30
                top: 600
            }
        }
        Caption {
            anchors.verticalCenter: seconds.verticalCenter
            text: qsTr("seconds, 30 to 600")
        }
        Button {
            enabled: seconds.acceptableInput
            text: qsTr("Preview")
            onClicked: root.view.review(Number(seconds.text))
        }
    }
    Review {
        width: root.innerWidth
        enabled: !root.view.busy
        text: root.view.preview
        actionText: qsTr("Send this")
        onAccepted: root.view.send()
        onRejected: root.view.dropPreview()
    }
}
