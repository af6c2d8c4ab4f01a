import QtQuick
import Cere.Controls
import Cere.Phone

// The offer, and then the phone that has used it.
Column {
    id: root

    required property PhonesView view
    readonly property bool claimed: root.view.claimWords !== ""

    visible: root.claimed || root.view.offerUrl !== ""
    spacing: Theme.spaceM

    QrCode {
        objectName: "pairingCode"
        x: Math.round((root.width - width) / 2)
        width: Math.min(root.width, Theme.controlHeight * 8)
        height: width
        visible: !root.claimed
        rows: root.view.code
        Accessible.role: Accessible.Graphic
        Accessible.name: qsTr("Pairing code")
    }
    Label {
        width: root.width
        text: root.claimed ? qsTr("Does “%1” show these words?").arg(root.view.claimName) : qsTr("Scan this with the phone. It works once, for five minutes.")
        horizontalAlignment: Text.AlignHCenter
        wrapMode: Text.Wrap
    }
    SelectableText {
        width: root.width
        text: root.claimed ? root.view.claimWords : root.view.offerUrl
        color: root.claimed ? Theme.accent : Theme.textMuted
        font: root.claimed ? Theme.titleFont : Theme.captionFont
        horizontalAlignment: Text.AlignHCenter
    }
    Row {
        x: Math.round((root.width - width) / 2)
        spacing: Theme.spaceS

        Button {
            text: qsTr("Cancel")
            Accessible.name: qsTr("Cancel pairing")
            onClicked: root.view.cancel()
        }
        Button {
            visible: root.claimed
            primary: true
            text: qsTr("They match")
            onClicked: root.view.confirm()
        }
    }
}
