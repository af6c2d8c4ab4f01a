"""The Desktop page's window controls and captures, on both of Hyprland's dialects."""

import pytest

from harness.profile import BIN
from harness.windowchecks import check_plain_capture, check_window_controls


@pytest.mark.parametrize("dialect", ["lua", "hyprlang"])
def test_windows_workspaces_and_captures(cere, hyprland):
    def open_window(title):
        return hyprland.launch(str(BIN.parent / "tests/click_target"), title)

    check_window_controls(cere, open_window, lambda: hyprland.query("activeworkspace")["name"])
    cere.ok("workspace", "9")
    check_plain_capture(cere, open_window, hyprland.size)
