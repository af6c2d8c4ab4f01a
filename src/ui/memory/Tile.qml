import QtQuick
import Cere.Controls

// A card with no title. Its rows stand in a column, and should be `innerWidth` wide.
Rectangle {
    id: root

    default property alias content: column.data
    readonly property int innerWidth: root.width - 2 * column.x

    implicitHeight: Math.ceil(column.implicitHeight) + 2 * column.y
    radius: Theme.radiusCard
    color: Theme.surface

    data: Column {
        id: column

        x: Theme.spaceL
        y: Theme.spaceM
        spacing: Theme.spaceS
    }
}
