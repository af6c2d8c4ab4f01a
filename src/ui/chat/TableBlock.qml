pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import Cere.Controls
import Cere.Chat

Flickable {
    id: root

    required property TranscriptModel transcript
    required property var cells
    required property int columns

    implicitHeight: grid.implicitHeight + (contentWidth > width ? Theme.spaceM : 0)
    contentWidth: grid.implicitWidth
    flickableDirection: Flickable.HorizontalFlick
    boundsBehavior: Flickable.StopAtBounds
    interactive: contentWidth > width
    clip: true
    T.ScrollBar.horizontal: ScrollBar {}

    GridLayout {
        id: grid

        columns: Math.max(1, root.columns)
        rowSpacing: 0
        columnSpacing: 0

        Repeater {
            model: root.cells.length

            Rectangle {
                id: cell

                required property int index

                implicitWidth: Math.min(Math.ceil(content.implicitWidth), 320)
                implicitHeight: Math.ceil(content.implicitHeight)
                color: cell.index < root.columns ? Theme.surface : "transparent"
                Layout.fillWidth: true
                Layout.fillHeight: true

                Prose {
                    id: content

                    width: cell.width
                    padding: Theme.spaceS - 2
                    leftPadding: Theme.spaceM
                    rightPadding: Theme.spaceM
                    transcript: root.transcript
                    text: root.cells[cell.index] ?? ""
                    font: cell.index < root.columns ? Theme.strongFont : Theme.bodyFont
                }
                Divider {
                    anchors.bottom: parent.bottom
                    width: cell.width
                }
            }
        }
    }
}
