import QtQuick
import Cere.Controls

FocusScope {
    id: root

    required property string label
    required property string text
    required property string placeholder
    signal edited(string typed)

    implicitHeight: field.y + field.height

    Caption {
        id: caption

        text: root.label
        Accessible.ignored: true
    }
    Field {
        id: field

        y: Math.ceil(caption.height) + Theme.spaceXs
        width: root.width
        focus: true
        text: root.text
        placeholderText: root.placeholder
        Accessible.name: root.label
        onTextEdited: root.edited(text)
    }
}
