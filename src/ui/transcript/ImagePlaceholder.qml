import QtQuick
import QtQuick.Layouts
import Cere.Controls

// Fetching an image tells its host whatever is in the address, so that happens only on request.
Rectangle {
    id: root

    required property string description
    required property string host
    required property string address
    property string requestedAddress

    implicitHeight: column.implicitHeight + 2 * Theme.spaceS
    radius: Theme.radiusCard
    color: Theme.surface

    ColumnLayout {
        id: column

        x: Theme.spaceM
        y: Theme.spaceS
        width: root.width - Theme.spaceM - Theme.spaceS

        RowLayout {
            spacing: Theme.spaceM

            Icon {
                name: "image"
            }
            ColumnLayout {
                spacing: 0

                Label {
                    text: root.description === "" ? qsTr("Image") : root.description
                    wrapMode: Text.Wrap
                    Layout.fillWidth: true
                }
                Caption {
                    text: picture.status === Image.Error ? qsTr("It could not be loaded from %1").arg(root.host) : root.host
                    wrapMode: Text.Wrap
                    Layout.fillWidth: true
                }
            }
            Button {
                objectName: "loadImage"
                visible: root.address !== "" && picture.status === Image.Null
                text: qsTr("Load")
                Accessible.name: qsTr("Load the image from %1").arg(root.host)
                onClicked: root.requestedAddress = root.address
            }
        }
        Image {
            id: picture

            visible: status === Image.Ready
            source: root.requestedAddress === root.address ? root.address : ""
            sourceSize.width: Theme.readingWidth
            fillMode: Image.PreserveAspectFit
            Layout.maximumWidth: column.width
            Layout.preferredHeight: implicitHeight * Math.min(1, column.width / Math.max(1, implicitWidth))
        }
    }
}
