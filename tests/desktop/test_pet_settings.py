import os
import signal
import time
from pathlib import Path

import pytest

from harness import petchecks
from harness.anydesktop import RIGHT, middle_of
from harness.profile import wait_for

SMALLER, LARGER, QUIET, REDUCED_MOTION, HIDE = (130, 93), (205, 93), (100, 125), (100, 157), (100, 52)


def choose_from_menu(cere, x11, *entries):
    wait_for(lambda: cere.interface()["connected"])
    x11.click(middle_of(cere.interface()["pet"]), RIGHT)
    menu = wait_for(lambda: x11.xdotool("search", "--onlyvisible", "--name", "Cere menu"))
    for entry in entries:
        x11.xdotool("mousemove", "--window", menu, *entry, "click", 1, "sleep", 0.3)
    x11.move((0, 0))


def sleeps_for_two_seconds(pid):
    def times_scheduled():
        return sum(int(path.read_text().split()[2]) for path in Path(f"/proc/{pid}/task").glob("*/schedstat"))

    before = times_scheduled()
    time.sleep(2)
    return times_scheduled() == before


@pytest.mark.parametrize("entry", [QUIET, REDUCED_MOTION, HIDE], ids=["quiet", "reduced motion", "hidden"])
def test_nothing_wakes_the_interface(cere, x11, entry):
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
    choose_from_menu(cere, x11, SMALLER, SMALLER, LARGER)
    wait_for(lambda: cere.rpc("setting.get", key="pet.size")["value"] == 75)
    wait_for(lambda: cere.interface()["pet"]["height"] == round(usual["height"] * 0.75))
    time.sleep(0.5)
    small = cere.interface()["pet"]
    assert small["y"] + small["height"] == usual["y"] + usual["height"]

    cere.ok("quit")
    broker = cere.broker_pid()
    os.kill(broker, signal.SIGSTOP)
    try:
        assert petchecks.show_pet(cere, x11) == small
    finally:
        os.kill(broker, signal.SIGCONT)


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
