pragma ComponentBehavior: Bound

import QtQuick
import Cere.Controls
import Cere.Chat

// One row of the transcript, drawn as its kind needs.
Item {
    id: root

    required property transcriptRow row
    required property string gap
    required property ChatSession chat
    required property bool isLast
    readonly property int columnWidth: Math.min(Theme.readingWidth, root.width - 2 * Theme.spaceL)
    readonly property int columnX: (root.width - root.columnWidth) / 2
    readonly property int inset: root.row.indent * Theme.spaceXl + (root.row.quoted ? Theme.spaceL : 0)

    implicitHeight: body.y + body.height + (root.isLast ? Theme.spaceS : 0)

    Rectangle {
        x: root.columnX
        y: body.y
        width: 3
        height: body.height
        visible: root.row.quoted
        color: Theme.outline
    }
    Label {
        x: body.x - width - Theme.spaceS
        y: body.y
        text: root.row.marker
        color: Theme.textMuted
        font: Theme.messageFont
    }
    Lazy {
        id: body

        x: root.columnX + root.inset
        y: root.gap === "wide" ? Theme.spaceL : root.gap === "close" ? Theme.spaceXs : Theme.spaceS + 2
        width: root.columnWidth - root.inset
        component: {
            switch (root.row.kind) {
            case "user":
                return user;
            case "code":
                return code;
            case "table":
                return table;
            case "image":
                return image;
            case "rule":
                return rule;
            case "tool":
                return tool;
            case "notice":
                return notice;
            case "ending":
                return ending;
            default:
                return prose;
            }
        }
    }

    Component {
        id: user

        UserBubble {
            text: root.row.content
        }
    }
    Component {
        id: prose

        Prose {
            transcript: root.chat.transcript
            text: root.row.markup
            font: root.row.kind !== "heading" ? Theme.messageFont : root.row.level <= 2 ? Theme.headingFont : Theme.strongFont
        }
    }
    Component {
        id: code

        CodeBlock {
            code: root.row.content
            language: root.row.label
            onCopyRequested: root.chat.transcript.copyText(root.row.detail)
        }
    }
    Component {
        id: table

        TableBlock {
            transcript: root.chat.transcript
            cells: root.row.cells
            columns: root.row.columns
        }
    }
    Component {
        id: image

        ImagePlaceholder {
            description: root.row.content
            host: root.row.label
            address: root.row.kind === "image" ? root.row.detail : ""
        }
    }
    Component {
        id: rule

        Divider {}
    }
    Component {
        id: tool

        ToolLine {
            summary: root.row.content
            status: root.row.status
            statusLabel: root.row.label
            output: root.row.detail
        }
    }
    Component {
        id: notice

        Caption {
            text: root.row.content
            wrapMode: Text.Wrap
            horizontalAlignment: Text.AlignHCenter
        }
    }
    Component {
        id: ending

        Banner {
            text: root.row.detail === "" ? root.row.label : qsTr("%1. %2").arg(root.row.label).arg(root.row.detail)
            tone: root.row.status === "failed" ? Theme.danger : root.row.status === "stopped" ? Theme.textMuted : Theme.warning
            actionText: root.isLast && root.row.status === "failed" && !root.chat.busy ? qsTr("Retry") : ""
            onTriggered: root.chat.retry()
        }
    }
}
