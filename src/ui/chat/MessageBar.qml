pragma ComponentBehavior: Bound

import QtQuick
import Cere.Controls
import Cere.Transcript

// The commonest actions, on the message that the pointer or the keys are on.
Rectangle {
    id: root

    required property bool offersBookmark
    readonly property alias hovered: hover.hovered
    signal chosen(string entry)
    signal moreRequested(Item button)

    implicitWidth: row.width + 2 * row.x
    implicitHeight: row.height + 2 * row.y
    radius: Theme.radiusControl
    color: Theme.surfaceRaised
    border.color: Theme.outline

    HoverHandler {
        id: hover
    }
    // Keys reach all of these through the message's menu.
    Row {
        id: row

        x: 2
        y: 2

        CopyButton {
            objectName: "copyMessage"
            focusPolicy: Qt.NoFocus
            text: qsTr("Copy")
            onClicked: root.chosen("copy")
        }
        IconButton {
            objectName: "quote"
            small: true
            focusPolicy: Qt.NoFocus
            iconName: "quote"
            text: qsTr("Quote")
            onClicked: root.chosen("quote")
        }
        IconButton {
            objectName: "bookmark"
            visible: root.offersBookmark
            small: true
            focusPolicy: Qt.NoFocus
            iconName: "bookmark"
            text: qsTr("Bookmark")
            onClicked: root.chosen("bookmark")
        }
        IconButton {
            id: more

            objectName: "messageMenu"
            small: true
            focusPolicy: Qt.NoFocus
            iconName: "more"
            text: qsTr("More")
            onClicked: root.moreRequested(more)
        }
    }
}
