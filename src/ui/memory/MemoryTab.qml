import QtQuick
import Cere.Controls
import Cere.Memory

Button {
    id: root

    required property MemoryView view
    required property string tab

    objectName: "memory:" + root.tab
    flat: true
    highlighted: root.view.tab === root.tab
    ink: root.highlighted ? Theme.text : Theme.textMuted
    Accessible.role: Accessible.PageTab
    Accessible.selected: root.highlighted
    onClicked: root.view.tab = root.tab
}
