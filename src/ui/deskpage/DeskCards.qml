import QtQuick
import QtQuick.Layouts
import Cere.Controls
import Cere.Desk

// The cards that pass the filter, in two columns where both have some and there is room.
Scroller {
    id: root

    required property DeskView view
    required property bool roomy
    required property int pageWidth
    readonly property bool hasFirst: ["applications", "windows", "scripts", "files"].some(root.shows)
    readonly property bool hasSecond: ["media", "volume", "timers", "capture"].some(root.shows)
    readonly property bool wide: root.hasFirst && root.hasSecond && root.pageWidth >= Theme.readingWidth * 0.9
    readonly property int cardWidth: root.wide ? Math.floor((root.pageWidth - Theme.spaceM) / 2) : root.pageWidth

    function shows(card: string): bool {
        return root.view.cards.includes(card);
    }

    padding: 0
    columnWidth: root.pageWidth

    Grid {
        columns: root.wide ? 2 : 1
        spacing: Theme.spaceM
        Layout.bottomMargin: Theme.spaceL

        Column {
            visible: root.hasFirst
            spacing: Theme.spaceM

            ApplicationsCard {
                width: root.cardWidth
                visible: root.shows("applications")
                view: root.view.applications
                missing: root.view.missing.gio ?? ""
                onAllRequested: root.view.filter = "applications"
            }
            WindowsCard {
                width: root.cardWidth
                visible: root.shows("windows")
                view: root.view.windows
            }
            ScriptsCard {
                width: root.cardWidth
                visible: root.shows("scripts")
                view: root.view.scripts
                onManageRequested: root.view.manageScriptsRequested()
            }
            FilesCard {
                width: root.cardWidth
                visible: root.shows("files")
                view: root.view.files
                missing: root.view.missing.gio ?? ""
            }
        }
        Column {
            visible: root.hasSecond
            spacing: Theme.spaceM

            MediaCard {
                width: root.cardWidth
                visible: root.shows("media")
                view: root.view.media
            }
            VolumeCard {
                width: root.cardWidth
                visible: root.shows("volume")
                view: root.view.volume
                missing: root.view.missing["pw-dump"] ?? ""
            }
            TimersCard {
                width: root.cardWidth
                visible: root.shows("timers")
                view: root.view.timers
            }
            CaptureCard {
                width: root.cardWidth
                visible: root.shows("capture")
                view: root.view.capture
                missing: root.view.missing
                hidesWindow: !root.roomy
            }
        }
    }
}
