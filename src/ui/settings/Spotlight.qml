import QtQuick
import Cere.Controls
import Cere.Settings

// When the form's target is `name`, brings its parent into view, focuses its first control and outlines it.
Rectangle {
    id: root

    required property SettingsForm form
    required property string name
    required property Scroller scroller

    function show(): void {
        root.form.target = "";
        const control = root.parent.nextItemInFocusChain(true);
        for (let item = control; item; item = item.parent) {
            if (item === root.parent)
                control.forceActiveFocus(Qt.TabFocusReason);
        }
        root.scroller.reveal(root.parent);
        outlined.restart();
    }

    objectName: "spotlight:" + root.name
    anchors.fill: parent
    anchors.margins: -Theme.spaceS
    visible: outlined.running
    radius: Theme.radiusCard
    color: "transparent"
    border.width: 2
    border.color: Theme.accent

    // A page that has just been made is laid out first.
    Timer {
        running: root.scroller.visible && root.form.target === root.name
        interval: 60
        onTriggered: root.show()
    }
    Timer {
        id: outlined

        interval: 2000
    }
}
