pragma ComponentBehavior: Bound

import QtQuick
import Cere.Controls
import Cere.Settings

// The categories: a rail under their groups' names, or a strip of chips.
ListView {
    id: root

    required property SettingsForm form
    readonly property bool isRail: root.orientation === ListView.Vertical
    signal chosen

    clip: true
    pixelAligned: true
    spacing: root.isRail ? 2 : Theme.spaceXs
    boundsBehavior: Flickable.StopAtBounds
    cacheBuffer: 4000
    highlightMoveDuration: Theme.feedbackTime
    preferredHighlightBegin: Theme.spaceXxl
    preferredHighlightEnd: (root.isRail ? root.height : root.width) - Theme.spaceXxl
    highlightRangeMode: root.isRail ? ListView.NoHighlightRange : ListView.ApplyRange
    model: root.form.categories
    currentIndex: root.form.categoryIndex
    Accessible.role: Accessible.PageTabList
    Accessible.name: qsTr("Categories")

    delegate: Column {
        id: category

        required property int index
        required property string name
        required property string heading
        required property string iconName

        Caption {
            visible: root.isRail && category.heading !== ""
            text: category.heading
            font: Theme.captionStrongFont
            leftPadding: Theme.spaceM
            topPadding: category.index > 0 ? Theme.spaceL : Theme.spaceXs
            bottomPadding: Theme.spaceXs
        }
        Button {
            objectName: "category:" + category.name
            width: root.isRail ? root.width : Math.ceil(implicitWidth)
            flat: true
            alignLeft: root.isRail
            iconName: root.isRail ? category.iconName : ""
            text: category.name
            highlighted: category.name === root.form.category
            ink: highlighted ? Theme.accent : root.isRail ? Theme.text : Theme.textMuted
            Accessible.role: Accessible.PageTab
            Accessible.selected: highlighted
            onClicked: {
                root.form.category = category.name;
                root.chosen();
            }
        }
    }

    WheelHandler {
        enabled: !root.isRail
        onWheel: event => root.flick(event.angleDelta.y * 8, 0)
    }
}
