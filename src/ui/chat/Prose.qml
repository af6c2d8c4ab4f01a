import QtQuick
import Cere.Controls
import Cere.Chat

// Rich text that the Markdown parser made. Nothing else may be given to it.
SelectableText {
    id: root

    required property TranscriptModel transcript

    textFormat: TextEdit.RichText
    font: Theme.messageFont
    onLinkActivated: link => root.transcript.openLink(link)

    HoverHandler {
        enabled: root.hoveredLink !== ""
        cursorShape: Qt.PointingHandCursor
    }
    Tip {
        visible: root.hoveredLink !== ""
        text: root.hoveredLink
        delay: 0
    }
}
