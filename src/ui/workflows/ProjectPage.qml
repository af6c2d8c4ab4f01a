pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Layouts
import Cere.Controls
import Cere.Workflows

Scroller {
    id: root

    required property ProjectView view

    CapsuleCard {
        visible: root.view.project !== ""
        view: root.view.capsule
        note: root.view.project
        Layout.fillWidth: true
    }
    Remark {
        text: root.view.project === "" ? qsTr("Open a conversation that has a project folder to see its capsule.") : ""
        Layout.fillWidth: true
    }
    RecipeCard {
        view: root.view.recipe
        Layout.fillWidth: true
    }
    ResultCard {
        view: root.view.result
        Layout.fillWidth: true
    }
}
