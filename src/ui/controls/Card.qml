import QtQuick
import Cere.Controls

// A titled card. Its rows stand in a column, and should be `innerWidth` wide.
Rectangle {
    id: root

    default property alias content: column.data
    required property string title
    required property string iconName
    property string note
    property string error
    readonly property int innerWidth: root.width - 2 * Theme.spaceL

    implicitHeight: Math.ceil(frame.implicitHeight) + 2 * Theme.spaceL
    radius: Theme.radiusCard
    color: Theme.surface
    Accessible.role: Accessible.Grouping
    Accessible.name: root.title

    data: Column {
        id: frame

        x: Theme.spaceL
        y: Theme.spaceL
        spacing: Theme.spaceM

        Row {
            spacing: Theme.spaceS

            Icon {
                anchors.verticalCenter: parent.verticalCenter
                name: root.iconName
                color: Theme.accent
            }
            Label {
                text: root.title
                font: Theme.strongFont
                Accessible.role: Accessible.Heading
            }
        }
        Caption {
            width: root.innerWidth
            visible: root.note !== ""
            text: root.note
            wrapMode: Text.Wrap
        }
        Column {
            id: column

            spacing: Theme.spaceS
        }
        Banner {
            width: root.innerWidth
            text: root.error
        }
    }
}
