pragma ComponentBehavior: Bound

import QtQuick
import Cere.Controls
import Cere.Permissions

Scroller {
    id: root

    required property PermissionCenter view
    readonly property int cardWidth: Math.min(root.columnWidth, root.width - 2 * root.padding)

    Column {
        spacing: Theme.spaceM

        Timer {
            interval: 20000
            repeat: true
            triggeredOnStart: true
            running: root.view.grants.count > 0 && root.Window.visibility !== Window.Hidden
            onTriggered: root.view.publishAuthority()
        }
        ConversationCard {
            width: root.cardWidth
            view: root.view
        }
        AccessCard {
            width: root.cardWidth
            view: root.view
        }
        PowerCard {
            width: root.cardWidth
            view: root.view
        }
        GrantsCard {
            width: root.cardWidth
            view: root.view
        }
        Card {
            id: guests

            width: root.cardWidth
            visible: root.view.guests.count > 0
            title: qsTr("Agents from outside Cere")
            iconName: "plug"
            note: qsTr("An agent that runs cere mcp in one of these folders can use its project memory.")
            error: root.view.errors.guests ?? ""

            Repeater {
                model: root.view.guests

                ItemRow {
                    id: guest

                    required property string project
                    required property string place

                    width: guests.innerWidth
                    text: guest.place

                    Button {
                        text: qsTr("Revoke")
                        Accessible.name: qsTr("Revoke access to %1").arg(guest.place)
                        onClicked: root.view.expel(guest.project)
                    }
                }
            }
        }
        Card {
            id: recent

            width: root.cardWidth
            title: qsTr("Recent actions")
            iconName: "activity"
            note: root.view.actions.count === 0 ? qsTr("No model or agent has used Cere's tools yet.") : ""

            Repeater {
                model: root.view.actions

                ItemRow {
                    id: action

                    required property string summary
                    required property string outcome
                    required property string level
                    required note

                    width: recent.innerWidth
                    text: action.summary

                    LevelBadge {
                        text: action.outcome
                        level: action.level
                    }
                }
            }
        }
    }
}
