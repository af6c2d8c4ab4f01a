import QtQuick
import Cere.Controls
import Cere.Voice

// What a set-up would fetch and on which terms, and then how far it has come.
Rectangle {
    id: root

    required property VoiceDownload download

    implicitHeight: Math.ceil(column.implicitHeight) + 2 * Theme.spaceM
    visible: root.download.offered || root.download.running
    radius: Theme.radiusControl
    color: Theme.background

    Column {
        id: column

        x: Theme.spaceM
        y: Theme.spaceM
        width: root.width - 2 * Theme.spaceM
        spacing: Theme.spaceS

        Label {
            width: column.width
            text: root.download.title
            font: root.download.offered ? Theme.strongFont : Theme.bodyFont
            wrapMode: Text.Wrap
        }
        Caption {
            width: column.width
            visible: root.download.offered
            text: root.download.terms
            wrapMode: Text.Wrap
        }
        Rectangle {
            width: column.width
            height: Theme.spaceXs
            visible: root.download.running && root.download.fraction >= 0
            radius: height / 2
            color: Theme.outline
            Accessible.role: Accessible.ProgressBar
            Accessible.name: root.download.title

            Rectangle {
                width: Math.round(parent.width * root.download.fraction)
                height: parent.height
                radius: parent.radius
                color: Theme.accent
            }
        }
        Flow {
            width: column.width
            spacing: Theme.spaceS

            Button {
                objectName: "downloadVoice"
                visible: root.download.offered
                primary: true
                iconName: "download"
                text: root.download.action
                onClicked: root.download.start()
            }
            Button {
                visible: root.download.offered && root.download.licenceUrl !== ""
                text: qsTr("Read the licence")
                onClicked: Qt.openUrlExternally(root.download.licenceUrl)
            }
            Button {
                objectName: "cancelVoiceSetup"
                text: qsTr("Cancel")
                onClicked: root.download.cancel()
            }
        }
    }
}
