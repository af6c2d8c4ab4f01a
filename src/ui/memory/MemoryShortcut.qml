import QtQuick
import Cere.Controls
import Cere.Link

Item {
    id: root

    required property Extensions view

    implicitHeight: button.implicitHeight

    Button {
        id: button

        text: qsTr("Manage project memory")
        iconName: "layers"
        onClicked: root.view.pageRequested("memory")
    }
}
