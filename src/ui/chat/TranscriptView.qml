pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Templates as T
import Cere.Controls
import Cere.Chat

ListView {
    id: root

    required property ChatSession chat
    // New text scrolls the view only while the reader is at its end.
    property bool following: true

    function follow(): void {
        if (root.following)
            root.positionViewAtEnd();
    }
    function resume(): void {
        root.following = true;
        root.follow();
    }
    function scrollBy(distance: real): void {
        const end = root.originY + Math.max(0, root.contentHeight - root.height);
        root.following = false;
        root.contentY = Math.max(root.originY, Math.min(end, root.contentY + distance));
        root.noteReaderMoved();
    }
    function noteReaderMoved(): void {
        root.following = root.atYEnd;
        if (root.contentY - root.originY < root.height)
            root.chat.transcript.fetchEarlier();
    }

    clip: true
    pixelAligned: true
    // Dragging selects text, so scrolling is by wheel, bar and keys.
    interactive: false
    model: root.chat.transcript
    currentIndex: -1
    onContentHeightChanged: afterLayout.start()
    onHeightChanged: afterLayout.start()
    Accessible.role: Accessible.List
    Accessible.name: qsTr("Transcript")

    delegate: TranscriptEntry {
        required property int index

        width: root.width
        chat: root.chat
        isLast: index === root.count - 1
    }
    T.ScrollBar.vertical: ScrollBar {
        interactive: true
        onPositionChanged: {
            if (pressed)
                root.noteReaderMoved();
        }
    }

    Timer {
        id: afterLayout

        interval: 0
        onTriggered: root.follow()
    }
    WheelHandler {
        acceptedDevices: PointerDevice.Mouse | PointerDevice.TouchPad
        onWheel: event => root.scrollBy(-(event.pixelDelta.y !== 0 ? event.pixelDelta.y : event.angleDelta.y * 0.75))
    }
    Connections {
        function onOpened(): void {
            root.resume();
        }

        target: root.chat.transcript
    }
}
