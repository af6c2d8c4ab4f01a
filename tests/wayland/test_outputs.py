from pathlib import Path

import pytest

from harness import petchecks
from harness.anydesktop import LEFT, middle_of
from harness.petchecks import carry_to, corner_of
from harness.profile import wait_for

SEAM = 1280


def start(cere):
    cere.ok()
    wait_for(lambda: cere.interface()["connected"])


@pytest.fixture
def two(cere, sway):
    """1280 by 720 at scale 1.25, and beside it, lower, 1000 by 800 at scale 2."""
    sway.arrange("resolution 1600x900 scale 1.25 position 0 0", "resolution 2000x1600 scale 2 position 1280 100")
    cere.ok("config", "set", "pet.reducedMotion", "on")
    start(cere)
    cere.ok("quit")
    start(cere)  # Only now is she still from her first frame on.
    return sway


def drawn(sway):
    """The box around all that is on the black desktop, but for the cursor in its first place."""
    shot = sway.screenshot()
    shot.paste(0, (0, 0, 40, 40))
    return shot.point(lambda level: level > 40).getbbox()


def offset_of_drawing(cere, sway):
    box, (x, y) = drawn(sway), corner_of(cere)
    return box and (box[0] - x, box[1] - y, box[2] - x, box[3] - y)


def is_drawn_as(cere, sway, usual):
    found = offset_of_drawing(cere, sway)
    return found and all(abs(one - other) <= 2 for one, other in zip(found, usual, strict=True))


def test_she_is_carried_over_a_seam_of_mixed_scales_and_drawn_on_both(cere, two):
    usual = wait_for(lambda: offset_of_drawing(cere, two))
    carry_to(cere, two, (corner_of(cere)[0] - 400, 300))
    wait_for(lambda: is_drawn_as(cere, two, usual))

    size = cere.interface()["pet"]
    for x in (SEAM - size["width"] // 2, SEAM + 300):
        two.move(middle_of({**size, "x": x, "y": 300}))
        wait_for(lambda x=x: corner_of(cere) == (x, 300) and is_drawn_as(cere, two, usual))
    two.button(LEFT, down=False)

    pet = cere.interface()["pet"]
    two.click((pet["x"] + 12, pet["y"] + pet["height"] - 30))
    two.click(middle_of(pet))
    assert wait_for(lambda: cere.interface().get("panel"))["x"] >= SEAM


def test_each_monitor_has_her_home_and_she_returns_with_it(cere, two):
    usual = wait_for(lambda: offset_of_drawing(cere, two))
    for home in ((200, 150), (1700, 400)):
        carry_to(cere, two, home)
        two.button(LEFT, down=False)
        wait_for(lambda: is_drawn_as(cere, two, usual))

    two.move((0, 0))
    two.run("swaymsg", "output HEADLESS-2 disable")
    wait_for(lambda: corner_of(cere) == (200, 150) and is_drawn_as(cere, two, usual))
    two.run("swaymsg", "output HEADLESS-2 enable")
    wait_for(lambda: corner_of(cere) == (1700, 400) and is_drawn_as(cere, two, usual))
    cere.ok("pet", "home", "headless-1")
    wait_for(lambda: corner_of(cere) == (200, 150) and is_drawn_as(cere, two, usual))


def test_a_turn_outlives_every_output(cere, two):
    cere.install_standin("codex")
    pid = cere.interface()["pid"]
    conversation = cere.begin("codex", cere.script("a", {"command": "make"}))
    wait_for(lambda: cere.interface().get("bubble"))
    for name in ("HEADLESS-1", "HEADLESS-2"):
        two.run("swaymsg", f"output {name} unplug")
    wait_for(lambda: "bubble" not in cere.interface())
    two.arrange("resolution 1440x900 position 0 0")
    two.click(wait_for(lambda: petchecks.armed_allow_button(cere, two)))
    assert cere.settle(conversation) == "completed"
    assert cere.interface()["pid"] == pid


def test_a_4k_output_costs_little_memory_even_after_a_drag(cere, sway):
    def mebibytes_after_a_drag():
        petchecks.show_pet(cere, sway)
        wait_for(lambda: cere.interface()["connected"] and drawn(sway))
        carry_to(cere, sway, (200 + sway.size[0] // 10, 150))
        sway.button(LEFT, down=False)
        process = Path(f"/proc/{cere.interface()['pid']}")
        # So that the hidden panel, which loads a little later, is always counted.
        wait_for(lambda: "/qml/QtQuick/" in (process / "maps").read_text() and cere.interface())
        rollup = (process / "smaps_rollup").read_text()
        cere.ok("quit")
        return int(rollup.partition("Rss:")[2].split()[0]) / 1024

    usual = mebibytes_after_a_drag()
    sway.arrange("resolution 3840x2160 scale 2 position 0 0")
    more = mebibytes_after_a_drag() - usual
    print(f"{usual:.1f} MiB, and {more:.1f} more")
    assert more < 20
