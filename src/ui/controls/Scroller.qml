import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import Cere.Controls

// A centred column that scrolls when it is too tall.
Flickable {
    id: root

    default property alias content: column.data
    property alias spacing: column.spacing
    property int padding: Theme.spaceL
    property int columnWidth: Theme.readingWidth
    property bool centred: false

    implicitHeight: contentHeight
    contentHeight: column.implicitHeight + 2 * root.padding
    clip: true
    pixelAligned: true
    boundsBehavior: Flickable.StopAtBounds
    T.ScrollBar.vertical: ScrollBar {}

    data: ColumnLayout {
        id: column

        parent: root.contentItem
        x: Math.round((root.width - width) / 2)
        y: root.padding + (root.centred ? Math.max(0, Math.round((root.height - root.contentHeight) / 2)) : 0)
        width: Math.min(root.columnWidth, root.width - 2 * root.padding)
        spacing: Theme.spaceM
    }
}
