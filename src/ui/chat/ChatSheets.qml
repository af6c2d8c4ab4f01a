pragma ComponentBehavior: Bound

import QtQuick
import Cere.Controls
import Cere.Link
import Cere.Transcript
import Cere.Chat

// The More menu of the message box, and the sheets that open over the chat.
Item {
    id: root

    required property ChatSession chat
    required property MessageActions actions
    required property Extensions extensions
    required property bool folded

    function attach(): void {
        sheet.show(qsTr("Attach a file"), picker, false);
    }
    function showContext(): void {
        sheet.show(qsTr("Context"), context, false);
    }
    function showMore(button: Item): void {
        more.entries = root.actions.composerEntries(root.folded);
        more.openAt(button);
    }

    ActionMenu {
        id: more

        onChosen: entry => {
            switch (entry) {
            case "model":
                return sheet.show(qsTr("Model"), model, false);
            case "context":
                return root.showContext();
            case "readOnly":
                return root.chat.readOnly = !root.chat.readOnly;
            case "tools":
                return root.chat.tools = !root.chat.tools;
            case "handoff":
                providers.entries = root.actions.handOffEntries();
                return providers.openAt(more.parent);
            case "branch":
                return root.actions.branch(0);
            case "earlier":
                return sheet.show(qsTr("Earlier drafts"), drafts, false);
            default:
                return root.extensions.pageRequested(entry);
            }
        }
    }
    ActionMenu {
        id: providers

        onChosen: provider => root.actions.handOff(provider)
    }
    Sheet {
        id: sheet
    }
    Connections {
        function onShown(): void {
            sheet.show(root.chat.preview.name, file, true);
        }

        target: root.chat.preview
        enabled: root.Window.active
    }

    Component {
        id: picker

        PickerSheet {
            startFolder: root.chat.startFolder
            onPicked: path => {
                root.chat.report("");
                root.chat.draft.attach(path);
                sheet.close();
            }
        }
    }
    Component {
        id: context

        ContextSheet {
            chat: root.chat
            extensions: root.extensions
        }
    }
    Component {
        id: model

        ModelPickers {
            chat: root.chat
            room: sheet.availableWidth
        }
    }
    Component {
        id: drafts

        DraftsSheet {
            draft: root.chat.draft
            onDone: sheet.close()
        }
    }
    Component {
        id: file

        FileSheet {
            preview: root.chat.preview
        }
    }
}
