from pathlib import Path

from harness import petchecks
from harness.anydesktop import RIGHT, middle_of
from harness.controls import Controls
from harness.profile import wait_for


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
    Controls(cere, sway).await_focus("messageBox")
    Controls(cere, sway).find("Ready")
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


def test_not_on_top_her_panel_floats_beside_her_and_fullscreen_covers_her(cere, sway):
    cere.ok("config", "set", "pet.onTop", "off")
    cere.ok("toggle")

    def floating():
        [workspace] = sway.query("workspaces")
        return [node["rect"] for node in workspace["floating_nodes"]]

    wait_for(lambda: floating() == [cere.interface().get("panel")])
    sway.open_target()
    wait_for(lambda: sway.shows_target(middle_of(cere.interface()["pet"])))


def test_her_menu_says_that_she_cannot_roam_here(cere, sway):
    sway.open_target()
    sway.click(middle_of(petchecks.show_pet(cere, sway)), RIGHT)
    entries = wait_for(lambda: Controls(cere, sway).named("Cannot roam here"))
    assert not any(entry["enabled"] for entry in entries)


def test_a_vanished_socket_is_told_of_and_chat_goes_on(cere, ollama, sway):
    cere.env["SWAYSOCK"] += ".gone"
    cere.ok()
    wait_for(lambda: Controls(cere, sway).shows("Sway cannot be reached"))
    assert cere.json("ask", "--provider", "ollama", "hello")["state"] == "completed"
    assert "pet" in cere.interface()
