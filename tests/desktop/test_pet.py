from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness import petchecks
from harness.anydesktop import RIGHT, middle_of
from harness.profile import wait_for


def test_only_her_outline_takes_clicks_above_a_fullscreen_window(cere, x11):
    petchecks.check_only_her_outline_takes_clicks(cere, x11)


def test_she_is_dragged_exactly_and_stays_there(cere, x11):
    petchecks.check_she_is_dragged_exactly_and_stays_there(cere, x11)


def test_she_moves_at_rest(cere, x11):
    x11.open_target()
    petchecks.show_pet(cere, x11)
    first = x11.screenshot().tobytes()
    assert wait_for(lambda: x11.screenshot().tobytes() != first)


def test_her_menu_hides_her_and_toggle_brings_her_back(cere, x11):
    x11.open_target()
    pet = petchecks.show_pet(cere, x11)
    x11.click(middle_of(pet), RIGHT)
    menu = wait_for(lambda: x11.xdotool("search", "--onlyvisible", "--name", "Cere menu"))
    x11.xdotool("mousemove", "--window", menu, 100, 52, "click", 1)
    wait_for(lambda: x11.shows_target(middle_of(pet)))
    cere.ok("toggle")
    wait_for(lambda: cere.interface().keys() >= {"pet", "panel"})


def test_one_interface_runs_and_loads_no_gl_driver(cere, x11):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: cere.ok("show"), range(4)))
    wait_for(lambda: cere.interface().get("workspace"))
    assert len(x11.xdotool("search", "--onlyvisible", "--name", "Cere pet").split()) == 1
    maps = Path(f"/proc/{cere.interface()['pid']}/maps").read_text()
    assert not [name for name in ("libLLVM", "_dri.so", "libgallium") if name in maps]


def test_a_display_that_cannot_be_opened_is_reported(cere):
    cere.env["DISPLAY"] = str(cere.root / "no-server")
    done = cere.run()
    assert done.returncode == 1
    assert "could not connect to display" in done.stderr
