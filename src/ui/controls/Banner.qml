pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Layouts
import Cere.Controls

// Something that went wrong, beside its way out.
Rectangle {
    id: root

    required property string text
    property string actionText
    property color tone: Theme.danger
    signal triggered

    implicitHeight: row.implicitHeight + 2 * Theme.spaceS
    visible: root.text !== ""
    radius: Theme.radiusCard
    color: Theme.wash(root.tone)
    Accessible.role: Accessible.AlertMessage
    Accessible.name: root.text

    // Most banners never have anything to say.
    Lazy {
        id: row

        x: Theme.spaceM
        y: Theme.spaceS
        width: root.width - Theme.spaceM - Theme.spaceS
        component: root.text !== "" ? content : null
    }
    Component {
        id: content

        RowLayout {
            spacing: Theme.spaceS

            Icon {
                name: "alert"
                color: root.tone
                Layout.alignment: Qt.AlignTop
                Layout.topMargin: Theme.spaceS
            }
            SelectableText {
                text: root.text
                Layout.fillWidth: true
                Layout.topMargin: Theme.spaceS - 1
                Layout.bottomMargin: Theme.spaceS - 1
            }
            Button {
                visible: root.actionText !== ""
                text: root.actionText
                onClicked: root.triggered()
                Layout.alignment: Qt.AlignTop
            }
        }
    }
}
