pragma ComponentBehavior: Bound

import QtQuick
import Cere.Controls
import Cere.Link
import Cere.Settings

// A titled card of settings' rows and features' own parts.
Item {
    id: root

    required property string title
    required property string group
    required property RowModel entries
    required property SettingsForm form
    required property ProviderStore providers
    required property Scroller scroller
    required property bool roomy
    // Not from the card, whose width comes late: Qt 6.4 would keep the heights of narrow text.
    readonly property int rowWidth: Math.min(root.scroller.columnWidth, root.scroller.width - 2 * root.scroller.padding) - 2 * Theme.spaceL

    implicitHeight: card.y + card.height

    Label {
        id: heading

        text: root.title
        font: Theme.strongFont
        Accessible.role: Accessible.Heading
    }
    Rectangle {
        id: card

        y: Math.ceil(heading.height) + Theme.spaceS
        width: root.width
        height: Math.ceil(rows.implicitHeight) + 2 * Theme.spaceL
        radius: Theme.radiusCard
        color: Theme.surface

        Column {
            id: rows

            x: Theme.spaceL
            y: Theme.spaceL
            spacing: Theme.spaceL

            Repeater {
                model: root.providers.rowOf(root.group)

                ProviderStatus {
                    required property string providerId

                    width: root.rowWidth
                    onCheckRequested: root.providers.check(providerId)
                }
            }
            Repeater {
                model: root.entries

                Lazy {
                    id: entry

                    required property var model
                    required mount

                    width: root.rowWidth
                    roomy: root.roomy
                    component: entry.mount ? null : row

                    // The notice of a conflict must not open below the edge.
                    Connections {
                        function onContentHeightChanged(): void {
                            root.scroller.reveal(entry);
                        }

                        target: root.scroller
                        enabled: (entry.item as SettingRow)?.conflicted ?? false
                    }
                    Spotlight {
                        form: root.form
                        name: entry.model.key
                        scroller: root.scroller
                    }
                    Component {
                        id: row

                        SettingRow {
                            key: entry.model.key
                            control: entry.model.control
                            label: entry.model.label
                            help: entry.model.help
                            placeholder: entry.model.placeholder
                            value: entry.model.value
                            options: entry.model.options
                            error: entry.model.error
                            roomy: root.rowWidth > Theme.readingWidth * 0.7
                            onEdited: value => root.form.set(key, value)
                            onEntryAdded: text => root.form.addEntry(key, text)
                            onEntryRemoved: text => root.form.removeEntry(key, text)
                        }
                    }
                }
            }
        }
    }
    Spotlight {
        form: root.form
        name: root.title
        scroller: root.scroller
    }
}
