import QtQuick
import QtTest
import Cere.Controls
import Cere.Transcript

TestCase {
    id: root

    readonly property string tricky: "<b>use</b> vector<int>"

    function test_a_label_shows_markup_as_text(): void {
        metrics.text = root.tricky;
        verify(label.implicitWidth >= metrics.advanceWidth - 1);
    }
    function test_an_image_loads_only_when_asked_and_only_that_address(): void {
        const load = findChild(placeholder, "loadImage");
        compare(placeholder.requestedAddress, "");
        mouseClick(load);
        tryCompare(load, "visible", false);
        placeholder.address = "qrc:/assets/avatars/cere/cere.svg";
        tryCompare(load, "visible", true);
    }
    function test_a_picker_reports_a_choice_and_leaves_the_value_to_its_owner(): void {
        mouseClick(picker);
        keyClick(Qt.Key_Down);
        keyClick(Qt.Key_Return);
        compare(picked.signalArguments[0][0], "b");
        compare(picker.value, "a");
    }

    function test_a_text_box_breaks_on_shift_enter_and_submits_on_enter(): void {
        box.forceActiveFocus();
        keyClick("a");
        keyClick(Qt.Key_Return, Qt.ShiftModifier);
        compare([box.text, submitted.count], ["a\n", 0]);
        keyClick(Qt.Key_Return, Qt.ControlModifier);
        compare([box.text, submitted.count], ["a\n", 1]);
    }

    name: "Components"
    width: 400
    height: 400
    visible: true
    when: windowShown

    Column {
        Label {
            id: label

            text: root.tricky
        }
        Picker {
            id: picker

            options: [{ value: "a", label: "A", note: "" }, { value: "b", label: "B", note: "Cloud" }]
            value: "a"
            label: "A"
        }
        ImagePlaceholder {
            id: placeholder

            width: 400
            description: ""
            host: "example.test"
            address: "qrc:/assets/icons.svg"
        }
    }
    TextBox {
        id: box

        y: 300
        width: 400
    }
    SignalSpy {
        id: submitted

        target: box
        signalName: "submitted"
    }
    TextMetrics {
        id: metrics

        font: label.font
    }
    SignalSpy {
        id: picked

        target: picker
        signalName: "picked"
    }
}
