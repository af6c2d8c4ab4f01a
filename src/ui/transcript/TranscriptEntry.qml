pragma ComponentBehavior: Bound

import QtQuick
import Cere.Controls
import Cere.Markdown
import Cere.Transcript

// One row of the transcript, drawn as its kind needs.
Item {
    id: root

    required property transcriptRow row
    required property TranscriptView view
    required property FilePreview preview
    required property ActivityFeed activity
    required property bool mayRetry
    readonly property string kind: root.row.kind
    readonly property int columnWidth: Math.min(Theme.readingWidth, root.width - 2 * Theme.spaceL) - 2 * Theme.spaceXs
    readonly property int columnX: (root.width - root.columnWidth) / 2
    readonly property int bars: root.kind === "thought" ? 1 : root.row.block.quotes
    readonly property int margin: root.row.block.indent * (Theme.spaceXl + 2) + root.bars * Theme.spaceL
    // Text that runs from the right has its markers and bars there.
    readonly property bool mirrored: (body.item as BlockView)?.rightToLeft ?? false
    readonly property int inset: {
        switch (root.row.gap) {
        case "none":
            return 0;
        case "close":
            return Theme.spaceXs;
        case "section":
            return Theme.spaceL + Theme.spaceXs;
        case "wide":
            return Theme.spaceXl;
        default:
            return Theme.spaceM;
        }
    }
    signal retryRequested

    implicitHeight: root.inset + body.implicitHeight

    Repeater {
        model: root.bars

        Rectangle {
            required property int index

            x: root.columnX + (root.mirrored ? root.columnWidth - width - index * Theme.spaceL : index * Theme.spaceL)
            y: root.inset
            width: 3
            height: body.height
            color: Theme.outline
        }
    }
    Lazy {
        x: root.mirrored ? body.x + body.width + Theme.spaceS : body.x - width - Theme.spaceS
        y: root.inset
        width: Theme.spaceXl
        component: root.row.block.marker === "" ? null : marker
    }
    Lazy {
        x: root.columnX - width - 2
        y: root.inset + Theme.spaceXs
        width: Theme.iconSmall
        component: root.row.bookmarked ? bookmark : null
    }
    Lazy {
        id: body

        x: root.columnX + (root.mirrored ? 0 : root.margin)
        y: root.inset
        width: root.columnWidth - root.margin
        component: {
            switch (root.kind) {
            case "user":
                return user;
            case "files":
                return files;
            case "code":
                return code;
            case "table":
                return table;
            case "image":
                return image;
            case "rule":
                return rule;
            case "steps":
                return steps;
            case "reasoning":
                return reasoning;
            case "sources":
                return sources;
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
        id: marker

        ListMarker {
            marker: root.row.block.marker
            mirrored: root.mirrored
        }
    }
    Component {
        id: bookmark

        Icon {
            name: "bookmark"
            color: Theme.accent
            Accessible.role: Accessible.Graphic
            Accessible.name: qsTr("Bookmarked")
        }
    }
    Component {
        id: prose

        BlockView {
            block: root.row.block
            wrapWidth: width
            Accessible.role: Accessible.Paragraph
            Accessible.name: block.text
        }
    }
    Component {
        id: user

        UserBubble {
            row: root.row
        }
    }
    Component {
        id: files

        AttachmentStrip {
            files: root.row.files
            layoutDirection: Qt.RightToLeft
            onOpened: file => root.preview.show(file.path, file.name)
        }
    }
    Component {
        id: code

        CodeBlock {
            row: root.row
            onCopyRequested: root.preview.copy(root.view.transcript.code(root.row.message, root.row.index))
        }
    }
    Component {
        id: table

        TableBlock {
            row: root.row
        }
    }
    Component {
        id: image

        ImagePlaceholder {
            description: root.row.block.text
            host: root.row.label
            address: root.row.kind === "image" ? root.row.detail : ""
        }
    }
    Component {
        id: rule

        Divider {}
    }
    Component {
        id: steps

        AsideLine {
            objectName: "steps"
            status: root.row.status
            text: root.row.detail
            code: root.row.label
            onClicked: root.activity.reveal(root.row.message)
        }
    }
    Component {
        id: reasoning

        AsideLine {
            objectName: "reasoning"
            iconName: "spark"
            status: root.row.status
            text: root.row.status === "working" ? qsTr("Thinking…") : qsTr("Reasoning")
            unfolded: root.row.goesOn
            onClicked: {
                root.view.stay();
                root.view.transcript.toggleReasoning(root.row.message);
            }
        }
    }
    Component {
        id: sources

        SourceButtons {
            sources: root.row.kind === "sources" ? root.row.files : []
            onOpened: address => root.preview.follow(address)
        }
    }
    Component {
        id: notice

        Caption {
            text: root.row.label
            wrapMode: Text.Wrap
            horizontalAlignment: Text.AlignHCenter
        }
    }
    Component {
        id: ending

        Banner {
            text: root.row.detail === "" ? root.row.label : qsTr("%1. %2").arg(root.row.label).arg(root.row.detail)
            tone: root.row.status === "failed" ? Theme.danger : root.row.status === "stopped" ? Theme.textMuted : Theme.warning
            actionText: root.row.last && root.row.status === "failed" && root.mayRetry ? qsTr("Retry") : ""
            onTriggered: root.retryRequested()
        }
    }
}
