pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Layouts
import Cere.Controls
import Cere.Companion
import Cere.Link
import Cere.Chat

Scroller {
    id: root

    required property ChatSession chat
    readonly property NewConversation setup: root.chat.setup
    required property ProviderStore providers
    required property bool roomy
    signal done

    centred: root.roomy
    columnWidth: 520
    spacing: Theme.spaceS

    Portrait {
        visible: root.roomy && root.height > Theme.readingWidth * 0.85
        expression: "happy"
        implicitWidth: 96
        implicitHeight: 96
        Layout.alignment: Qt.AlignHCenter
    }
    Label {
        text: qsTr("Who shall we talk to?")
        font: root.roomy ? Theme.titleFont : Theme.headingFont
        Layout.alignment: root.roomy ? Qt.AlignHCenter : Qt.AlignLeft
        Layout.topMargin: root.roomy ? Theme.spaceS : 0
        Layout.bottomMargin: root.roomy ? Theme.spaceM : Theme.spaceXs
    }
    Repeater {
        model: root.providers.offered

        ProviderChoice {
            required property string providerId

            objectName: providerId
            chosen: root.setup.provider === providerId
            // With none ready, each says how to get it. Until all have answered, one may yet be ready.
            explained: chosen || (root.setup.provider === "" && root.providers.allChecked)
            verticalPadding: root.providers.offered.count > 5 ? Theme.spaceS : Theme.spaceS + 2
            Layout.fillWidth: true
            onClicked: {
                root.setup.provider = providerId;
                if (!ready)
                    root.providers.check(providerId);
            }
        }
    }
    ColumnLayout {
        visible: root.setup.provider !== ""
        spacing: Theme.spaceS
        Layout.topMargin: Theme.spaceS

        Field {
            id: folder

            objectName: "project"
            text: root.setup.project
            placeholderText: root.setup.needsProject ? qsTr("Project folder, such as ~/code/app") : qsTr("Project folder (optional)")
            leftPadding: Theme.spaceM + Theme.iconSmall + Theme.spaceS
            implicitHeight: Theme.controlHeightLarge
            Accessible.name: qsTr("Project folder")
            Layout.fillWidth: true
            onTextEdited: root.setup.project = text
            onAccepted: root.setup.needsProject ? trust.forceActiveFocus(Qt.TabFocusReason) : root.done()

            Icon {
                x: Theme.spaceM
                anchors.verticalCenter: parent.verticalCenter
                name: "folder"
            }
        }
        Column {
            visible: suggestions.count > 0
            Layout.fillWidth: true

            Repeater {
                id: suggestions

                model: root.visible && (folder.activeFocus || (folder.length === 0 && root.setup.needsProject)) ? root.setup.suggestions : []

                Button {
                    required property string modelData

                    width: folder.width
                    flat: true
                    alignLeft: true
                    focusPolicy: Qt.NoFocus
                    iconName: "right"
                    ink: Theme.textMuted
                    text: modelData
                    onClicked: root.setup.project = modelData
                }
            }
        }
        RowLayout {
            visible: root.setup.needsProject
            spacing: Theme.spaceL

            ColumnLayout {
                spacing: 2

                Label {
                    text: trust.text
                }
                Caption {
                    text: qsTr("%1 may then load the folder's own settings and hooks. This approves no command or edit.").arg(root.setup.providerName)
                    wrapMode: Text.Wrap
                    Layout.fillWidth: true
                }
            }
            Toggle {
                id: trust

                objectName: "trust"
                text: qsTr("Trust this folder")
                on: root.setup.trusted
                onClicked: {
                    root.setup.trusted = !on;
                    root.done();
                }
            }
        }
    }
    Flow {
        visible: root.setup.provider !== ""
        spacing: Theme.spaceS - 2
        Layout.fillWidth: true
        Layout.topMargin: Theme.spaceS

        OptionChip {
            objectName: "temporary"
            iconName: "temporary"
            text: qsTr("Temporary")
            hint: qsTr("Nothing of it is written to this computer's disk. It ends when Cere quits.")
            on: root.chat.temporary
            onClicked: root.setup.temporaryChosen(!on)
        }
        OptionChip {
            objectName: "readOnly"
            visible: root.chat.offersReadOnly
            iconName: "lock"
            text: qsTr("Read-only")
            hint: qsTr("The agent may read the project, and change or run nothing.")
            on: root.chat.readOnly
            onClicked: root.chat.readOnly = !on
        }
        OptionChip {
            objectName: "worktree"
            visible: root.setup.needsProject
            iconName: "branch"
            text: qsTr("Own worktree")
            hint: qsTr("The agent works on a branch of its own, in a fresh checkout of the latest commit.")
            on: root.setup.worktree
            onClicked: root.setup.worktree = !on
        }
        OptionChip {
            objectName: "tools"
            visible: root.chat.offersTools
            iconName: "monitor"
            text: qsTr("Desktop tools")
            hint: qsTr("The model may use the desktop tools that you have allowed in Settings.")
            on: root.chat.tools
            onClicked: root.chat.tools = !on
        }
        OptionChip {
            objectName: "saveDefaults"
            iconName: "star"
            text: qsTr("Save as my defaults")
            hint: qsTr("When you send, keeps the provider, model, effort, Desktop tools and Temporary for next time.")
            on: root.setup.savesDefaults
            onClicked: root.setup.savesDefaults = !on
        }
    }
    Banner {
        text: root.setup.obstacle
        tone: Theme.warning
        Layout.fillWidth: true
    }
    Button {
        objectName: "addApi"
        visible: root.providers.dormantNames !== ""
        flat: true
        alignLeft: true
        iconName: "plus"
        ink: Theme.textMuted
        text: qsTr("Add an API: %1").arg(root.providers.dormantNames)
        Layout.fillWidth: true
        onClicked: root.providers.addApi()
    }
}
