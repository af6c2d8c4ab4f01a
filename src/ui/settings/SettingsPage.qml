pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Layouts
import Cere.Controls
import Cere.Link
import Cere.Settings

Scroller {
    id: root

    required property SettingsForm form
    required property ProviderStore providers
    required property bool roomy

    spacing: Theme.spaceL
    Component.onCompleted: root.providers.checkUnready()

    Flow {
        spacing: Theme.spaceXs
        Accessible.role: Accessible.PageTabList
        Layout.fillWidth: true

        Repeater {
            model: root.form.categories

            Button {
                required property string modelData

                text: modelData
                flat: true
                highlighted: modelData === root.form.category
                ink: highlighted ? Theme.accent : Theme.textMuted
                Accessible.role: Accessible.PageTab
                Accessible.selected: highlighted
                onClicked: root.form.category = modelData
            }
        }
    }
    Repeater {
        model: root.form.sections

        ColumnLayout {
            id: section

            required property string title
            required property string group
            required property RowModel entries
            required property bool showsTelemetry

            spacing: Theme.spaceS

            Label {
                text: section.title
                font: Theme.strongFont
                Accessible.role: Accessible.Heading
            }
            Rectangle {
                implicitHeight: rows.implicitHeight + 2 * Theme.spaceM
                radius: Theme.radiusCard
                color: Theme.surface
                Layout.fillWidth: true

                ColumnLayout {
                    id: rows

                    x: Theme.spaceL
                    y: Theme.spaceM
                    // Not from the card, whose width comes late: Qt 6.4 would keep the heights of narrow text.
                    width: Math.min(root.columnWidth, root.width - 2 * root.padding) - 2 * Theme.spaceL
                    spacing: Theme.spaceM

                    Repeater {
                        model: root.providers.rows

                        ProviderStatus {
                            required property string providerId

                            visible: providerId === section.group
                            onCheckRequested: root.providers.check(providerId)
                        }
                    }
                    Repeater {
                        model: section.entries

                        SettingRow {
                            roomy: root.roomy
                            onEdited: value => root.form.set(key, value)
                            onEntryAdded: entry => root.form.addEntry(key, entry)
                            onEntryRemoved: entry => root.form.removeEntry(key, entry)
                        }
                    }
                    Repeater {
                        model: section.showsTelemetry ? 1 : 0

                        TelemetryStatus {
                            telemetry: root.form.telemetry
                        }
                    }
                }
            }
        }
    }
}
