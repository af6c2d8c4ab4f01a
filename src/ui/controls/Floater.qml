import QtQuick
import QtQuick.Templates as T
import Cere.Controls

// A popup that takes the keyboard, and gives it back to where it was.
T.Popup {
    id: root

    property Item returnTo

    margins: Theme.spaceS
    focus: true
    modal: true
    onAboutToShow: root.returnTo = root.parent.Window.activeFocusItem
    onClosed: {
        if (root.parent?.Window.active)
            root.returnTo?.forceActiveFocus(Qt.PopupFocusReason);
    }

    T.Overlay.modal: Rectangle {
        radius: Window.window?.color.a < 1 ? Theme.radiusPanel : 0
        color: Qt.rgba(0, 0, 0, 0.5)
    }
    background: Rectangle {
        radius: Theme.radiusCard
        color: Theme.surfaceRaised
        border.color: Theme.outline
    }

    Connections {
        function onVisibleChanged(): void {
            root.close();
        }

        target: root.visible ? root.parent.Window.window : null
    }
}
