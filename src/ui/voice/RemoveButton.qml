import QtQuick
import Cere.Controls

// Takes two clicks, both about the same `subject`.
Button {
    id: root

    required property string label
    required property string subject
    property bool armed: false
    signal confirmed

    flat: true
    iconName: "trash"
    ink: root.armed ? Theme.danger : Theme.textMuted
    text: root.armed ? qsTr("Click again to remove") : root.label
    onSubjectChanged: root.armed = false
    onClicked: {
        root.armed = !root.armed;
        if (!root.armed)
            root.confirmed();
    }
}
