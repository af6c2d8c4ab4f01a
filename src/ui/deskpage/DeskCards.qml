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
    readonly property bool hasFirst: root.view.applications.listed || root.view.windows.listed || root.view.scripts.listed || root.view.files.listed
    readonly property bool hasSecond: root.view.media.listed || root.view.volume.listed || root.view.timers.listed || root.view.capture.listed
    readonly property bool wide: root.hasFirst && root.hasSecond && root.pageWidth >= Theme.readingWidth * 0.9
    readonly property int cardWidth: root.wide ? Math.floor((root.pageWidth - Theme.spaceM) / 2) : root.pageWidth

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
                visible: root.view.applications.listed
                view: root.view.applications
                onAllRequested: root.view.filter = "applications"
            }
            WindowsCard {
                width: root.cardWidth
                visible: root.view.windows.listed
                view: root.view.windows
            }
            ScriptsCard {
                width: root.cardWidth
                visible: root.view.scripts.listed
                view: root.view.scripts
                onManageRequested: root.view.manageScriptsRequested()
            }
            FilesCard {
                width: root.cardWidth
                visible: root.view.files.listed
                view: root.view.files
            }
        }
        Column {
            visible: root.hasSecond
            spacing: Theme.spaceM

            MediaCard {
                width: root.cardWidth
                visible: root.view.media.listed
                view: root.view.media
            }
            VolumeCard {
                width: root.cardWidth
                visible: root.view.volume.listed
                view: root.view.volume
            }
            TimersCard {
                width: root.cardWidth
                visible: root.view.timers.listed
                view: root.view.timers
            }
            CaptureCard {
                width: root.cardWidth
                visible: root.view.capture.listed
                view: root.view.capture
                hidesWindow: !root.roomy
            }
        }
    }
}
