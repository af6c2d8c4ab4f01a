pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Templates as T
import Cere.Controls
import Cere.Desk

// Every application that matches. Only those in sight are made.
Item {
    id: root

    required property ApplicationsView view
    required property int pageWidth

    Banner {
        id: banner

        x: grid.x
        width: root.pageWidth
        text: root.view.error || root.view.missing
    }
    GridView {
        id: grid

        x: Math.round((root.width - root.pageWidth) / 2)
        y: banner.visible ? banner.height + Theme.spaceS : 0
        width: root.pageWidth
        height: root.height - y
        bottomMargin: Theme.spaceM
        cellWidth: Math.floor(width / Math.max(1, Math.floor(width / (Theme.readingWidth / 4.2))))
        cellHeight: Theme.controlHeightLarge + Theme.spaceS
        cacheBuffer: 0
        clip: true
        pixelAligned: true
        reuseItems: true
        activeFocusOnTab: true
        boundsBehavior: Flickable.StopAtBounds
        model: root.view.matches
        Accessible.role: Accessible.List
        Accessible.name: qsTr("Applications")
        T.ScrollBar.vertical: ScrollBar {}

        delegate: IconEntry {
            required property string applicationId
            required property string name
            required property string comment
            required iconSource

            width: grid.cellWidth
            enabled: root.view.missing === ""
            focusPolicy: Qt.NoFocus
            current: grid.activeFocus && GridView.isCurrentItem
            text: name
            note: comment
            onClicked: root.view.launch(applicationId)
            Keys.onReturnPressed: root.view.launch(applicationId)
        }
    }
}
