import contextlib
import tempfile
from pathlib import Path

import pytest

from harness import petchecks
from harness.anydesktop import middle_of
from harness.profile import wait_for
from harness.swaydesktop import SwayDesktop


@pytest.fixture
def sway(cere):
    with tempfile.TemporaryDirectory() as folder, contextlib.closing(SwayDesktop(Path(folder))) as desktop:
        cere.env |= desktop.address
        del cere.env["QT_QPA_PLATFORM"]
        yield desktop
        cere.run("quit")


def test_only_her_outline_takes_clicks_above_a_fullscreen_window(cere, sway):
    petchecks.check_only_her_outline_takes_clicks(cere, sway)
    assert cere.interface()["surfaces"] == "layer-shell"


def test_she_is_dragged_exactly_and_stays_there(cere, sway):
    petchecks.check_she_is_dragged_exactly_and_stays_there(cere, sway)


def test_a_conversation_is_typed_in_the_panel_and_opens_in_the_workspace(cere, ollama, sway):
    cere.ok("config", "set", "conversations.provider", "ollama")
    cere.ok("toggle")
    wait_for(lambda: cere.interface().get("panel") and ollama.bodies("/api/version"))
    ollama.default = {"text": "# Title\n- one\n\n|a|b|\n|---|---|\n|1|2|\n```\ncode\n```"}
    sway.type("hello\n")
    [conversation] = wait_for(lambda: cere.json("list"))
    wait_for(lambda: cere.state_of(conversation["id"]) == "completed")

    cere.ok("show")
    wait_for(lambda: cere.interface().get("workspace"))
    assert b'"app_id": "cere"' in sway.run("swaymsg", "-t", "get_tree")
    assert "llvmpipe" not in (maps := Path(f"/proc/{cere.interface()['pid']}/maps").read_text())
    assert "libLLVM" not in maps


def test_she_returns_when_an_output_does(cere, sway):
    cere.ok()
    before = cere.interface()["pid"]
    sway.run("swaymsg", "output HEADLESS-1 unplug")
    sway.run("swaymsg", "create_output")
    sway.open_target()
    wait_for(lambda: not sway.shows_target(middle_of(cere.interface()["pet"])))
    assert cere.interface()["pid"] == before


def test_an_approval_is_answered_in_a_bubble_that_follows_her(cere, sway):
    petchecks.check_an_approval_is_answered_in_a_bubble_that_follows_her(cere, sway)
