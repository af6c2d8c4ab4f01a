pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Layouts
import Cere.Controls
import Cere.Settings

GridLayout {
    id: root

    required property string key
    required property string control
    required property string label
    required property string help
    required property string placeholder
    required property string value
    // A choice's options, or a list's entries.
    required property var options
    required property string error
    required property bool roomy
    readonly property bool wideControl: root.control === "text" || root.control === "choice"
    readonly property int wideWidth: Theme.controlHeight * 8.75
    readonly property SettingField field: editor.item as SettingField
    readonly property bool conflicted: root.field?.conflicted ?? false
    signal edited(var value)
    signal entryAdded(string entry)
    signal entryRemoved(string entry)

    columns: root.control === "list" || (root.wideControl && !root.roomy) ? 1 : 2
    columnSpacing: Theme.spaceL
    rowSpacing: Theme.spaceS

    ColumnLayout {
        spacing: 2
        Layout.fillWidth: true

        Label {
            text: root.label
            wrapMode: Text.Wrap
            Layout.fillWidth: true
        }
        Caption {
            text: root.error !== "" ? root.error : root.help
            color: root.error !== "" ? Theme.danger : Theme.textMuted
            wrapMode: Text.Wrap
            Layout.fillWidth: true
        }
    }
    Lazy {
        id: editor

        component: root.control === "switch" ? toggle : root.control === "list" ? list : root.control === "choice" ? picker : textField
        Layout.preferredWidth: root.wideControl ? root.wideWidth : editor.item?.implicitWidth ?? 0
        Layout.fillWidth: root.columns === 1
    }
    Banner {
        objectName: "conflict"
        text: root.conflicted ? qsTr("This was changed elsewhere, to “%1”, while you were editing it.").arg(root.value) : ""
        tone: Theme.warning
        actionText: qsTr("Discard my edit")
        Layout.columnSpan: root.columns
        Layout.fillWidth: true
        onTriggered: root.field.discard()
    }

    Component {
        id: toggle

        Toggle {
            objectName: root.key
            text: root.label
            on: root.value === "true"
            onClicked: root.edited(!on)
        }
    }
    Component {
        id: textField

        SettingField {
            objectName: root.key
            implicitWidth: Theme.controlHeight * 2.75
            stored: root.value
            placeholderText: root.placeholder
            invalid: root.error !== ""
            Accessible.name: root.label
            onEdited: value => root.edited(value)
        }
    }
    Component {
        id: list

        ListEditor {
            objectName: root.key
            entries: root.options
            label: root.label
            placeholder: root.placeholder
            invalid: root.error !== ""
            onAdded: entry => root.entryAdded(entry)
            onRemoved: entry => root.entryRemoved(entry)
        }
    }
    Component {
        id: picker

        Picker {
            objectName: root.key
            options: root.options
            value: root.value
            label: options.find(option => option.value === root.value)?.label ?? (root.value === "" ? root.placeholder : root.value)
            Accessible.name: root.label
            onPicked: value => root.edited(value)
        }
    }
}
