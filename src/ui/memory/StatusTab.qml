pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Layouts
import Cere.Controls
import Cere.Memory

Column {
    id: root

    required property MemoryView view

    spacing: Theme.spaceM

    Card {
        id: indexing

        width: root.width
        visible: root.view.services.count > 0
        title: qsTr("Indexing")
        iconName: "activity"

        Repeater {
            model: root.view.services

            RowLayout {
                id: service

                required property string name
                required property string detail
                required property bool failing
                required property bool busy

                width: indexing.innerWidth
                spacing: Theme.spaceS

                Label {
                    text: service.name
                    Layout.preferredWidth: 2.5 * Theme.spaceXxl
                    Layout.alignment: Qt.AlignTop
                }
                Label {
                    text: service.detail
                    color: service.failing ? Theme.warning : service.busy ? Theme.accent : Theme.textMuted
                    wrapMode: Text.Wrap
                    Layout.fillWidth: true
                }
            }
        }
        Row {
            topPadding: Theme.spaceXs
            spacing: Theme.spaceS

            Button {
                text: qsTr("Choose models")
                onClicked: root.view.settingsRequested()
            }
            Button {
                enabled: root.view.enabled
                text: qsTr("Reindex")
                iconName: "refresh"
                onClicked: root.view.reindex()
            }
        }
    }
    Card {
        id: collectors

        width: root.width
        title: qsTr("Collector policy")
        iconName: "terminal"

        Repeater {
            model: root.view.policy

            RowLayout {
                id: collector

                required property string key
                required property string label
                required property string help
                required property bool isOn

                width: collectors.innerWidth
                spacing: Theme.spaceL

                Column {
                    spacing: 2
                    Layout.fillWidth: true

                    Label {
                        width: parent.width
                        text: collector.label
                        wrapMode: Text.Wrap
                    }
                    Caption {
                        width: parent.width
                        text: collector.help
                        wrapMode: Text.Wrap
                    }
                }
                Toggle {
                    objectName: collector.key
                    on: collector.isOn
                    Accessible.name: collector.label
                    onClicked: root.view.setSwitch(collector.key, !collector.isOn)
                }
            }
        }
    }
    Card {
        id: forgetting

        width: root.width
        title: qsTr("Forgetting")
        iconName: "trash"
        note: root.view.erasures.count === 0 ? qsTr("Nothing has been forgotten.") : ""

        Repeater {
            model: root.view.erasures

            Column {
                id: erasure

                required property string title
                required property var steps

                bottomPadding: Theme.spaceXs
                spacing: Theme.spaceXs

                Label {
                    width: forgetting.innerWidth
                    text: erasure.title
                }
                Flow {
                    width: forgetting.innerWidth
                    spacing: Theme.spaceXs

                    Repeater {
                        model: erasure.steps

                        Badge {
                            required property var modelData

                            text: modelData.text
                            tone: modelData.done ? Theme.success : Theme.warning
                        }
                    }
                }
            }
        }
        Button {
            text: qsTr("Forget this whole project…")
            ink: Theme.danger
            onClicked: root.view.askToForget("")
        }
    }
}
