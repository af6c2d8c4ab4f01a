pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import Cere.Controls

// Shows `value` among `options`, which have a value, a label and a note, and reports a choice.
T.ComboBox {
    id: root

    required property var options
    required property string value
    required property string label
    property bool opensUpward: false
    signal picked(string value)
    signal opened

    implicitWidth: implicitContentWidth + leftPadding + rightPadding
    implicitHeight: Theme.controlHeight
    leftPadding: root.flat ? Theme.spaceS : Theme.spaceM
    rightPadding: Theme.spaceS
    hoverEnabled: true
    focusPolicy: Qt.StrongFocus
    opacity: enabled ? 1 : 0.6
    model: root.options
    textRole: "label"
    valueRole: "value"
    onActivated: index => root.picked(root.valueAt(index))

    contentItem: RowLayout {
        spacing: Theme.spaceXs

        Label {
            text: root.label
            color: root.flat ? Theme.textMuted : Theme.text
            font: root.flat ? Theme.captionFont : Theme.bodyFont
            Layout.fillWidth: true
        }
        Icon {
            name: "down"
        }
    }
    background: Rectangle {
        radius: Theme.radiusControl
        color: root.flat ? Theme.stateLayer(root.hovered, root.down) : Theme.background
        border.width: root.visualFocus ? 2 : root.flat ? 0 : 1
        border.color: root.visualFocus ? Theme.accent : Theme.controlEdge
    }
    delegate: T.ItemDelegate {
        id: option

        required property int index
        required property var modelData

        width: ListView.view.width
        height: Theme.controlHeight
        horizontalPadding: Theme.spaceS
        hoverEnabled: true
        highlighted: root.highlightedIndex === option.index
        text: option.modelData.label

        contentItem: RowLayout {
            spacing: Theme.spaceS

            Icon {
                name: option.modelData.value === root.value ? "check" : ""
                color: Theme.accent
            }
            Label {
                text: option.text
                Layout.fillWidth: true
            }
            Badge {
                visible: text !== ""
                text: option.modelData.note
                tone: Theme.warning
            }
        }
        background: Rectangle {
            radius: Theme.radiusControl
            color: Theme.stateLayer(option.highlighted, option.down)
        }
    }
    popup: T.Popup {
        y: root.opensUpward ? -height - Theme.spaceXs : root.height + Theme.spaceXs
        width: Math.max(root.width, 280)
        height: Math.min(root.count * Theme.controlHeight + 2 * padding, 300)
        margins: Theme.spaceS
        padding: Theme.spaceXs
        onAboutToShow: {
            root.currentIndex = root.indexOfValue(root.value);
            root.opened();
        }

        contentItem: ListView {
            clip: true
            model: root.delegateModel
            currentIndex: root.highlightedIndex
            highlightMoveDuration: 0
            boundsBehavior: Flickable.StopAtBounds
            T.ScrollBar.vertical: ScrollBar {}
        }
        background: Rectangle {
            radius: Theme.radiusCard
            color: Theme.surfaceRaised
            border.color: Theme.outline
        }
    }
}
