pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import Cere.Controls
import Cere.Markdown
import Cere.Transcript

// What a file link or an attachment holds.
ColumnLayout {
    id: root

    required property FilePreview preview

    spacing: Theme.spaceS
    Component.onDestruction: root.preview.close()

    RowLayout {
        Caption {
            text: root.preview.path
            elide: Text.ElideMiddle
            Layout.fillWidth: true
        }
        CopyButton {
            text: qsTr("Copy the path")
            onClicked: root.preview.copy(root.preview.path)
        }
    }
    Label {
        visible: text !== ""
        text: root.preview.note
        wrapMode: Text.Wrap
        Layout.fillWidth: true
    }
    Image {
        visible: status === Image.Ready
        source: root.preview.picture
        sourceSize.width: Theme.readingWidth
        sourceSize.height: Theme.readingWidth
        cache: false
        fillMode: Image.PreserveAspectFit
        Layout.fillWidth: true
        Layout.fillHeight: true
        Layout.maximumHeight: implicitHeight
        Accessible.role: Accessible.Graphic
        Accessible.name: root.preview.name
    }
    ListView {
        id: lines

        objectName: "fileLines"
        visible: count > 0
        implicitHeight: Math.min(count + 3, 24) * Theme.spaceXl
        clip: true
        focus: true
        activeFocusOnTab: true
        pixelAligned: true
        highlightMoveDuration: 0
        boundsBehavior: Flickable.StopAtBounds
        model: root.preview.lineCount
        currentIndex: root.preview.line - 1
        preferredHighlightBegin: Theme.spaceXxl * 2
        preferredHighlightEnd: lines.height - Theme.spaceXxl * 2
        highlightRangeMode: ListView.ApplyRange
        Layout.fillWidth: true
        Layout.fillHeight: true
        Accessible.role: Accessible.List
        Accessible.name: root.preview.name
        T.ScrollBar.vertical: ScrollBar {}

        delegate: Rectangle {
            id: line

            required property int index

            width: lines.width
            height: code.implicitHeight
            color: line.index === root.preview.line - 1 ? Theme.wash(Theme.accent) : "transparent"

            Label {
                width: Theme.controlHeightLarge
                y: 1
                text: line.index + 1
                color: Theme.textMuted
                font: Theme.codeFont
                horizontalAlignment: Text.AlignRight
                Accessible.ignored: true
            }
            BlockView {
                id: code

                x: Theme.controlHeightLarge + Theme.spaceM
                wrapWidth: line.width - x - Theme.spaceM
                block: root.preview.lineAt(line.index)
                Accessible.role: Accessible.StaticText
                Accessible.name: block.text
            }
        }
    }
}
