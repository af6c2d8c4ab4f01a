from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness import petchecks
from harness.anydesktop import LEFT, RIGHT, middle_of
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


def acts(cere, clip):
    return wait_for(lambda: cere.interface()["acting"] == clip)


def test_she_answers_the_pointer(cere, x11):
    x11.open_target()
    middle = middle_of(petchecks.show_pet(cere, x11))
    x11.move(middle)
    assert acts(cere, "hovered")
    x11.click(middle)
    assert acts(cere, "clicked") and acts(cere, "hovered")
    x11.carry(middle, (-50, -50))
    assert acts(cere, "carried")
    x11.button(LEFT, down=False)
    assert acts(cere, "landed")
    x11.move((0, 0))
    assert acts(cere, "resting")


def test_she_acts_out_a_turn_and_a_lost_broker(cere, x11):
    cere.install_standin("codex")
    cere.ok()
    wait_for(lambda: cere.interface()["connected"])
    steps = [{"sleep": 1}, {"command": "make"}, {"say": "word " * 20, "delay": 0.05}]
    cere.begin("codex", cere.script("a", *steps))
    assert acts(cere, "thinking") and acts(cere, "waiting")
    cere.ok("approve", cere.next_approval()["id"])
    assert acts(cere, "replying") and acts(cere, "completed") and acts(cere, "resting")
    cere.begin("codex", cere.script("b", {"fail": "no luck"}))
    assert acts(cere, "failed")
    cere.rpc("broker.quit")
    assert acts(cere, "troubled")


def test_her_portrait_winks_at_a_click(cere, x11):
    x11.open_target()
    cere.ok("toggle")
    panel = wait_for(lambda: cere.interface().get("panel"))
    left, top = panel["x"] + 13, panel["y"] + 13
    wait_for(lambda: not x11.shows_target((left + 20, top + 20)))

    def hair():  # A wink tilts her head, and a blink does not.
        return x11.screenshot().crop((left, top, left + 40, top + 12)).tobytes()

    upright = hair()
    x11.click((left + 20, top + 20))
    assert wait_for(lambda: hair() != upright)
    assert wait_for(lambda: hair() == upright)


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
