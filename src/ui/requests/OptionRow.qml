import QtQuick
import QtQuick.Templates as T
import Cere.Controls

// One choice, with a round mark if it excludes the others and a square one if not.
T.AbstractButton {
    id: root

    required property bool chosen
    property bool several: true
    property string description

    implicitHeight: Math.ceil(implicitContentHeight) + topPadding + bottomPadding
    padding: Theme.spaceS - 2
    leftPadding: 2 * Theme.spaceS + Theme.iconSmall + 2
    hoverEnabled: true
    focusPolicy: Qt.TabFocus
    Accessible.role: root.several ? Accessible.CheckBox : Accessible.RadioButton
    Accessible.checked: root.chosen
    Accessible.description: root.description

    contentItem: Column {
        spacing: 1

        Label {
            width: root.availableWidth
            text: root.text
            wrapMode: Text.Wrap
            Accessible.ignored: true
        }
        Caption {
            visible: text !== ""
            width: root.availableWidth
            text: root.description
            wrapMode: Text.Wrap
            Accessible.ignored: true
        }
    }
    background: ControlGround {
        control: root
        color: root.chosen ? Theme.wash(Theme.accent) : "transparent"

        Rectangle {
            x: Theme.spaceS
            y: root.topPadding + 1
            width: Theme.iconSmall
            height: width
            radius: root.several ? Theme.radiusChip : width / 2
            color: root.chosen ? Theme.accent : "transparent"
            border.color: root.chosen ? Theme.accent : Theme.controlEdge

            Icon {
                anchors.fill: parent
                anchors.margins: 2
                visible: root.chosen
                name: "check"
                color: Theme.textOnAccent
            }
        }
    }
}
