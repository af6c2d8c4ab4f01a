import contextlib
import time

import pytest

from harness import petchecks
from harness.anydesktop import LEFT, middle_of
from harness.petchecks import carry_to, corner_of
from harness.profile import BIN, wait_for


def layers_of(hyprland, monitor=None):
    monitors = hyprland.query("layers")
    return [
        (layer["x"], layer["y"])
        for name, layers in monitors.items()
        for level in layers["levels"].values()
        for layer in level
        if layer["namespace"] == "cere-pet" and layer["pid"] > 0 and monitor in (None, name)
    ]


def start_interface(cere, hyprland):
    """Under emulation it can take longer to start than `cere` waits."""
    hyprland.launch(str(BIN / "cere-ui"), env=cere.env)
    wait_for(lambda: layers_of(hyprland) and (cere.runtime / "interface.sock").exists())
    wait_for(lambda: cere.interface()["connected"])
    return cere.interface()["pet"]


def still_pet(cere, hyprland):
    """Her frames would take most of the emulated processor."""
    cere.ok("config", "set", "pet.reducedMotion", "on")
    (cere.state / "windows.ini").write_text("[pet]\nreducedMotion=true\n")
    return start_interface(cere, hyprland)


def test_only_her_outline_takes_clicks_above_a_fullscreen_window(cere, hyprland):
    still_pet(cere, hyprland)
    petchecks.check_only_her_outline_takes_clicks(cere, hyprland)
    assert cere.interface()["surfaces"] == "layer-shell"


def test_the_window_below_keeps_the_keyboard_through_a_drag(cere, hyprland):
    log = hyprland.open_target()
    still_pet(cere, hyprland)
    carry_to(cere, hyprland, (300, 200))
    hyprland.button(LEFT, down=False)
    wait_for(lambda: layers_of(hyprland) == [(300, 200)])
    hyprland.type("a")
    wait_for(lambda: "key 65" in log.read_text())
    assert "panel" not in cere.interface()


def test_a_flick_on_an_empty_workspace_carries_her_to_another_monitor(cere, hyprland):
    assert hyprland.request("output create headless SECOND") == "ok"
    wait_for(lambda: len(hyprland.query("monitors")) == 2)
    hyprland.size = (2560, 720)
    pet = still_pet(cere, hyprland)
    x, y = middle_of(pet)
    for approach in range(-12, 1, 2):  # As a hand does, which gives the emulated desktop time to answer.
        hyprland.move((x + approach, y))
        cere.interface()
        time.sleep(2)
    hyprland.flick((x - 500, y - 200))
    wait_for(lambda: corner_of(cere) == (pet["x"] - 500, pet["y"] - 200))

    hyprland.move(middle_of({**pet, "x": 1170, "y": 200}))
    wait_for(lambda: layers_of(hyprland).count((1170, 200)) == 2)
    hyprland.move(middle_of({**pet, "x": 1600, "y": 200}))
    hyprland.button(LEFT, down=False)
    wait_for(lambda: layers_of(hyprland) == layers_of(hyprland, "SECOND") == [(1600, 200)])
    assert "panel" not in cere.interface()


def test_she_follows_the_pointer_but_not_over_a_fullscreen_window(cere, hyprland):
    start_interface(cere, hyprland)
    petchecks.check_she_follows_the_pointer_but_not_over_a_fullscreen_window(cere, hyprland)


@pytest.mark.parametrize("dialect", ["lua", "hyprlang"])
def test_not_on_top_her_panel_floats_beside_her(cere, hyprland):
    cere.ok("config", "set", "pet.onTop", "off")
    still_pet(cere, hyprland)
    with contextlib.closing(cere.connect("interface")) as interface:
        interface.call("panel.toggle")
    panel = wait_for(lambda: cere.interface().get("panel"))
    place = [True, [panel["x"], panel["y"]], [panel["width"], panel["height"]]]
    wait_for(lambda: [[one["floating"], one["at"], one["size"]] for one in hyprland.query("clients")] == [place])
