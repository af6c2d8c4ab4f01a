import QtQuick
import Cere.Controls
import Cere.Desk

Card {
    id: root

    required property CaptureView view
    required property bool hidesWindow

    title: qsTr("Capture")
    iconName: "capture"
    note: root.view.missing || (root.view.busy ? qsTr("In Satty, Enter saves and Escape cancels.") : "")
    error: root.view.error

    Flow {
        width: root.innerWidth
        spacing: Theme.spaceS
        enabled: !root.view.busy && root.view.canTake

        Button {
            enabled: root.view.canEdit
            text: qsTr("Capture in Satty")
            onClicked: root.view.take(true, root.hidesWindow ? root : null)
        }
        Button {
            text: qsTr("Capture as it is")
            onClicked: root.view.take(false, root.hidesWindow ? root : null)
        }
    }
    Image {
        width: root.innerWidth
        height: Math.round(root.innerWidth * 9 / 16)
        visible: root.view.hasPicture
        source: root.view.picture
        sourceSize.width: root.innerWidth * Screen.devicePixelRatio
        fillMode: Image.PreserveAspectFit
        asynchronous: true
        cache: false
        Accessible.role: Accessible.Graphic
        Accessible.name: qsTr("Your capture")
    }
    ItemRow {
        width: root.innerWidth
        visible: root.view.hasPicture
        spacing: Theme.spaceXs
        text: qsTr("Saved")
        note: qsTr("Shared only if you send it")

        Button {
            iconName: "attach"
            text: qsTr("Attach")
            Accessible.name: qsTr("Attach to the open conversation")
            onClicked: root.view.attachRequested()
        }
        IconButton {
            iconName: "expand"
            text: qsTr("Open the capture")
            onClicked: root.view.open()
        }
        IconButton {
            iconName: "trash"
            text: qsTr("Delete the capture")
            onClicked: root.view.remove()
        }
    }
}
