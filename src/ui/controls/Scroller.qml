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
    readonly property Item focused: root.Window.activeFocusItem

    // Scrolls just enough to show `item`, or its top.
    function reveal(item: Item): void {
        const top = item.mapToItem(root.contentItem, 0, 0).y - root.padding;
        const wanted = Math.min(top, Math.max(root.contentY, top + item.height + 2 * root.padding - root.height));
        root.contentY = Math.max(0, Math.min(wanted, root.contentHeight - root.height));
    }

    implicitHeight: contentHeight
    contentHeight: column.implicitHeight + 2 * root.padding
    clip: true
    pixelAligned: true
    boundsBehavior: Flickable.StopAtBounds
    T.ScrollBar.vertical: ScrollBar {}
    // What the keyboard reaches is brought into view.
    onFocusedChanged: {
        for (let item = root.focused; item; item = item.parent) {
            if (item === column)
                root.reveal(root.focused);
        }
    }

    data: ColumnLayout {
        id: column

        parent: root.contentItem
        x: Math.round((root.width - width) / 2)
        y: root.padding + (root.centred ? Math.max(0, Math.round((root.height - root.contentHeight) / 2)) : 0)
        width: Math.min(root.columnWidth, root.width - 2 * root.padding)
        spacing: Theme.spaceM
    }
}
