pragma ComponentBehavior: Bound

import QtQuick
import Cere.Controls
import Cere.Workflows

Card {
    id: root

    required property ResultView view
    readonly property var result: root.view.result
    readonly property bool hasTurn: root.result.turn !== undefined
    readonly property var verdicts: ({
            "unverified": [qsTr("Not verified"), Theme.textMuted],
            "passed": [qsTr("Checks passed"), Theme.success],
            "failed": [qsTr("A check failed"), Theme.danger],
            "outdated": [qsTr("Files changed after the check"), Theme.warning]
        })

    title: qsTr("Result")
    iconName: "check"
    note: root.hasTurn ? qsTr("A finished turn proves nothing. A check's exit code decides that check alone.") : qsTr("Open a conversation that has had a turn.")
    error: root.view.error

    Flow {
        width: root.innerWidth
        visible: root.hasTurn
        spacing: Theme.spaceS

        Badge {
            text: qsTr("Provider: %1").arg(root.result.state ?? "")
        }
        Badge {
            text: root.verdicts[root.result.verification ?? "unverified"][0]
            tone: root.verdicts[root.result.verification ?? "unverified"][1]
        }
    }
    Repeater {
        model: root.result.checks ?? []

        ItemRow {
            required property var modelData

            width: root.innerWidth
            text: modelData.script
            note: qsTr("Exit code %1").arg(modelData.exitCode)
            noteColor: modelData.exitCode === 0 ? Theme.success : Theme.danger
        }
    }
    Flow {
        width: root.innerWidth
        visible: root.hasTurn
        enabled: !root.view.busy
        spacing: Theme.spaceS

        Repeater {
            model: root.view.scripts

            Button {
                required property string modelData

                text: qsTr("Check with %1…").arg(modelData)
                onClicked: root.view.review(modelData)
            }
        }
    }
    Remark {
        width: root.innerWidth
        text: root.hasTurn && root.view.scripts.length === 0 ? qsTr("To run a check, save one in Settings, under Saved scripts.") : root.view.remark
    }
    Button {
        visible: root.view.checking
        text: qsTr("Stop the check")
        onClicked: root.view.stopCheck()
    }
    Review {
        width: root.innerWidth
        text: root.view.preview
        actionText: qsTr("Run the check")
        onAccepted: root.view.runCheck()
        onRejected: root.view.review("")
    }
    SelectableText {
        width: root.innerWidth
        visible: text !== ""
        text: root.result.output ?? ""
        font: Theme.codeFont
    }
    Remark {
        width: root.innerWidth
        text: root.result.moreFiles ? qsTr("Some of the files written since the turn began") : files.count > 0 ? qsTr("Files written since the turn began") : ""
    }
    Repeater {
        id: files

        model: root.result.files ?? []

        Button {
            required property string modelData

            width: root.innerWidth
            flat: true
            alignLeft: true
            iconName: "file"
            text: modelData
            onClicked: root.view.showFile(modelData)
        }
    }
    Remark {
        width: root.innerWidth
        text: evidence.count > 0 ? qsTr("In the transcript") : ""
    }
    Repeater {
        id: evidence

        model: root.result.evidence ?? []

        Button {
            required property var modelData

            width: root.innerWidth
            flat: true
            alignLeft: true
            iconName: modelData.role === "tool" ? "terminal" : "chat"
            text: modelData.text
            onClicked: root.view.showMessage(modelData.id)
        }
    }
}
