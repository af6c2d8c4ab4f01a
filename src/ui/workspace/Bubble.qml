import QtQuick
import Cere.Controls
import Cere.Chat
import Cere.Workspace

// What she says while no other window is open: a waiting approval, or else her news.
Window {
    id: root

    required property ApprovalPrompt prompt
    required property TurnNotice notice
    required property Navigation navigation
    required property int tailLength
    // The point of the tail, on the left or the right edge.
    property point tip
    readonly property bool asking: root.prompt.waiting > 0

    title: qsTr("Cere bubble")
    color: "transparent"

    Item {
        objectName: "card"
        x: root.tip.x > 0 ? 0 : root.tailLength
        implicitWidth: Math.round(Theme.scale * (root.asking ? 380 : outcome.stays ? 340 : 280))
        implicitHeight: root.asking ? approval.implicitHeight : outcome.implicitHeight

        ApprovalCard {
            id: approval

            visible: root.asking
            width: parent.width
            prompt: root.prompt
            detailHeight: 180
            canType: false
            onTypingRequested: root.navigation.conversationRequested(root.prompt.conversationId)
        }
        NoticeCard {
            id: outcome

            visible: !root.asking
            width: parent.width
            notice: root.notice
            onClicked: {
                if (root.notice.conversationId !== "")
                    root.navigation.conversationRequested(root.notice.conversationId);
            }
        }
    }
    // Half of a turned square, laid over the card's border.
    Item {
        x: root.tip.x > 0 ? root.tip.x - width : 0
        y: root.tip.y - height / 2
        width: root.tailLength + 1
        height: 2 * width
        clip: true

        Rectangle {
            x: (root.tip.x > 0 ? 0 : parent.width) - width / 2
            y: (parent.height - height) / 2
            width: root.tailLength * Math.SQRT2
            height: width
            rotation: 45
            antialiasing: true
            color: Theme.surface
            border.color: root.asking ? Theme.warning : outcome.tone
        }
    }
}
