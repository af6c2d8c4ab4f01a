import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import Cere.Controls

// A row to choose: an icon, its text over a note, and a hint at its end.
T.AbstractButton {
    id: root

    property string iconName
    property string note
    property string hint
    property bool current: false

    implicitHeight: Math.max(Theme.controlHeight, Math.ceil(implicitContentHeight) + topPadding + bottomPadding)
    horizontalPadding: Theme.spaceM
    verticalPadding: Theme.spaceS - 2
    hoverEnabled: true
    focusPolicy: Qt.TabFocus
    Accessible.role: Accessible.ListItem
    Accessible.description: root.note
    Accessible.selected: root.current

    contentItem: RowLayout {
        spacing: Theme.spaceM

        Icon {
            visible: root.iconName !== ""
            name: root.iconName
            color: root.current ? Theme.accent : Theme.textMuted
        }
        Column {
            spacing: 1
            Layout.fillWidth: true

            Label {
                width: parent.width
                text: root.text
                horizontalAlignment: Text.AlignLeft
                Accessible.ignored: true
            }
            Caption {
                width: parent.width
                visible: root.note !== ""
                text: root.note
                horizontalAlignment: Text.AlignLeft
                Accessible.ignored: true
            }
        }
        Caption {
            visible: root.hint !== ""
            text: root.hint
        }
    }
    background: ControlGround {
        control: root
        color: root.current ? Theme.wash(Theme.accent) : "transparent"
    }
}
