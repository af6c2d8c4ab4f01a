import os
import time
from pathlib import Path

import pytest

from harness import petchecks
from harness.anydesktop import LEFT, RIGHT, middle_of
from harness.controls import Controls
from harness.profile import frozen, wait_for

QUIET, REDUCED_MOTION, HIDE = "Quiet mode", "Reduced motion", "Hide Cere"


def choose_from_menu(cere, x11, *entries):
    wait_for(lambda: cere.interface()["connected"])
    x11.click(middle_of(cere.interface()["pet"]), RIGHT)
    for entry in entries:
        Controls(cere, x11).click(entry)
        time.sleep(0.3)
    x11.move((0, 0))


def sleeps_for_two_seconds(pid):
    def times_scheduled():
        return sum(int(path.read_text().split()[2]) for path in Path(f"/proc/{pid}/task").glob("*/schedstat"))

    before = times_scheduled()
    time.sleep(2)
    return times_scheduled() == before


@pytest.mark.skipif(os.environ.get("CERE_PRESET") == "threads", reason="The sanitizer has a thread that wakes.")
@pytest.mark.skipif("CERE_TEST_STALLS" in os.environ, reason="A stall wakes it.")
@pytest.mark.parametrize("entry", [QUIET, REDUCED_MOTION, HIDE])
def test_nothing_wakes_the_interface(cere, x11, entry):
    cere.ok("config", "set", "pet.roams", "on")
    x11.open_target()
    petchecks.show_pet(cere, x11)
    choose_from_menu(cere, x11, entry)
    assert cere.rpc("setting.get", key="pet.quiet")["value"] == (entry == QUIET)
    assert cere.rpc("setting.get", key="pet.reducedMotion")["value"] == (entry == REDUCED_MOTION)
    pid = cere.interface()["pid"]
    assert wait_for(lambda: sleeps_for_two_seconds(pid))


def test_her_size_is_chosen_in_the_menu_and_known_without_the_broker(cere, x11):
    x11.open_target()
    usual = petchecks.show_pet(cere, x11)
    choose_from_menu(cere, x11, "Smaller", "Smaller", "Larger")
    wait_for(lambda: cere.rpc("setting.get", key="pet.size")["value"] == 75)
    wait_for(lambda: cere.interface()["pet"]["height"] == round(usual["height"] * 0.75))
    time.sleep(0.5)
    small = cere.interface()["pet"]
    assert small["y"] + small["height"] == usual["y"] + usual["height"]

    cere.ok("quit")
    with frozen(cere.broker_pid()):
        assert petchecks.show_pet(cere, x11) == small


def test_quiet_mode_shows_approvals_and_nothing_else(cere, x11):
    cere.install_standin("codex")
    cere.ok("config", "set", "pet.quiet", "on")
    x11.open_target()
    petchecks.show_pet(cere, x11)
    conversation = cere.begin("codex", cere.script("a", {"command": "make"}))
    x11.click(wait_for(lambda: petchecks.armed_allow_button(cere, x11)))
    assert cere.settle(conversation) == "completed"
    # A notice would stay for as long as the pointer is on it.
    x11.move((cere.interface()["pet"]["x"] - 100, cere.interface()["pet"]["y"] + 120))
    time.sleep(1)
    assert "bubble" not in cere.interface()
    assert cere.interface()["acting"] == "resting"


def test_docked_she_keeps_to_her_edge(cere, x11):
    x11.open_target()
    petchecks.show_pet(cere, x11)
    cere.ok("config", "set", "pet.dock", " Left ")
    wait_for(lambda: petchecks.corner_of(cere)[0] == 0)
    petchecks.carry_to(cere, x11, (500, 200))
    x11.button(LEFT, down=False)
    wait_for(lambda: petchecks.corner_of(cere) == (0, 200))
    assert "one of off, left" in cere.run("config", "set", "pet.dock", "middle").stderr


def test_not_on_top_she_and_her_panel_are_ordinary_windows(cere, x11):
    cere.ok("toggle")
    wait_for(lambda: cere.interface()["connected"] and x11.focused_title() == "Cere panel")
    before = cere.interface()
    floating = x11.xdotool("getwindowfocus")
    cere.ok("config", "set", "pet.onTop", "off")
    # The panel is made anew, and would otherwise open above the target.
    wait_for(lambda: x11.xdotool("getwindowfocus") != floating and x11.focused_title() == "Cere panel")
    x11.open_target()
    wait_for(lambda: all(x11.shows_target(middle_of(before[window])) for window in ("pet", "panel")))
    cere.ok("config", "set", "pet.onTop", "on")
    wait_for(lambda: not x11.shows_target(middle_of(before["pet"])))
    assert cere.interface()["pet"] == before["pet"]


def test_a_place_stored_before_there_were_homes_is_kept(cere, x11):
    cere.ok("status")
    (cere.state / "windows.ini").write_text("[pet]\nposition=@Point(300 200)\n")
    cere.ok()
    assert petchecks.corner_of(cere) == (300, 200)


def test_a_clip_is_previewed_in_settings_even_in_reduced_motion(cere, x11, ui):
    cere.ok("config", "set", "pet.reducedMotion", "on")
    ui.open_workspace()
    ui.click("page:settings", "category:Motion & expressions")
    stage = ui.find("motionPreview")["area"]

    def picture():
        return x11.screenshot().crop(
            (stage["x"], stage["y"], stage["x"] + stage["width"], stage["y"] + stage["height"])
        )

    chosen = ui.find("Natural")["area"]
    wait_for(lambda: x11.colour_at((chosen["x"] + 6, middle_of(chosen)[1])) == petchecks.ACCENT)  # It is drawn.
    still = picture()
    ui.click("preview:hello")
    wait_for(lambda: picture() != still)
    wait_for(lambda: picture() == still)
    ui.click("Playful")
    wait_for(lambda: cere.ok("config", "get", "motion.profile").strip() == "playful")
