"""What the pet must do on every window system. Each leg runs these with its own desktop."""

import time
from typing import Any

from .anydesktop import LEFT, Desktop, Point, middle_of
from .controls import Controls
from .profile import PATIENCE, Profile, wait_for

ACCENT = (0x70, 0xB4, 0xFF)


def show_pet(cere: Profile, desktop: Desktop) -> Any:
    cere.ok()
    pet = cere.interface()["pet"]
    wait_for(lambda: not desktop.shows_target(middle_of(pet)))
    return pet


def check_only_her_outline_takes_clicks(cere: Profile, desktop: Desktop) -> None:
    log = desktop.open_target()
    pet = show_pet(cere, desktop)
    beside_her_legs = (pet["x"] + 12, pet["y"] + pet["height"] - 30)
    assert desktop.shows_target(beside_her_legs)

    desktop.click(beside_her_legs)
    wait_for(lambda: "click" in log.read_text())
    assert "panel" not in cere.interface()

    desktop.click(middle_of(pet))
    panel = wait_for(lambda: cere.interface().get("panel"))
    wait_for(lambda: not desktop.shows_target(middle_of(panel)))
    assert log.read_text().count("click") == 1

    Controls(cere, desktop).await_focus("messageBox")
    desktop.type("ready at once")
    wait_for(lambda: cere.rpc("draft.get", conversation="")["text"] == "ready at once")

    desktop.click(middle_of(pet))
    wait_for(lambda: desktop.shows_target(middle_of(panel)))
    desktop.click(middle_of(panel))
    wait_for(lambda: log.read_text().count("click") == 2)


def check_she_is_dragged_exactly_and_stays_there(cere: Profile, desktop: Desktop) -> None:
    desktop.open_target()
    pet = show_pet(cere, desktop)
    moved = {**pet, "x": pet["x"] - 700, "y": pet["y"] - 300}

    desktop.carry(middle_of(pet), (-700, -300))
    wait_for(lambda: desktop.shows_target(middle_of(pet)) and not desktop.shows_target(middle_of(moved)))
    desktop.button(LEFT, down=False)
    wait_for(lambda: (cere.state / "windows.ini").exists() and "[homes]" in (cere.state / "windows.ini").read_text())
    assert cere.interface()["pet"] == moved
    assert "panel" not in cere.interface()
    wait_for(lambda: not desktop.shows_target(middle_of(moved)))

    cere.ok("quit")
    assert show_pet(cere, desktop) == moved


def armed_allow_button(cere: Profile, desktop: Desktop) -> Point | None:
    """Where the bubble's Allow button is, once it takes clicks."""
    if not (bubble := cere.interface().get("bubble")):
        return None
    button = (bubble["x"] + bubble["width"] - 60, bubble["y"] + bubble["height"] - 16)
    return button if desktop.colour_at(button) == ACCENT else None


def check_an_approval_is_answered_in_a_bubble_that_follows_her(cere: Profile, desktop: Desktop) -> None:
    cere.install_standin("codex")
    log = desktop.open_target()
    pet = show_pet(cere, desktop)
    conversation = cere.begin("codex", cere.script("a", {"command": "make"}, {"allowed": [{"say": "built"}]}))
    first_place = wait_for(lambda: armed_allow_button(cere, desktop))
    desktop.type(" 1")
    wait_for(lambda: log.read_text().count("key") == 2)

    start = middle_of(pet)
    desktop.carry(start, (40 - start[0], 40 - start[1]))
    desktop.button(LEFT, down=False)
    wait_for(lambda: desktop.shows_target(first_place))
    button = wait_for(lambda: armed_allow_button(cere, desktop))
    shown = cere.interface()
    assert shown["bubble"]["x"] == shown["pet"]["x"] + shown["pet"]["width"]
    assert shown["bubble"]["y"] >= 0

    desktop.click(button)
    assert cere.settle(conversation) == "completed"
    assert cere.said(conversation) == ["built"]
    desktop.move((600, 600))
    wait_for(lambda: "bubble" not in cere.interface() and desktop.shows_target(button))
    desktop.click(button)
    wait_for(lambda: log.read_text().count("click") == 1)


def acts(cere: Profile, intent: str) -> bool:
    return wait_for(lambda: bool(cere.interface()["acting"] == intent))


def carry_to(cere: Profile, desktop: Desktop, corner: Point) -> None:
    """Drags her top left corner there, and does not let go."""
    pet = cere.interface()["pet"]
    desktop.carry(middle_of(pet), (corner[0] - pet["x"], corner[1] - pet["y"]))
    wait_for(lambda: corner_of(cere) == corner)


def corner_of(cere: Profile) -> Point:
    pet = cere.interface()["pet"]
    return pet["x"], pet["y"]


def check_she_follows_the_pointer_but_not_over_a_fullscreen_window(cere: Profile, desktop: Desktop) -> None:
    desktop.open_target()
    home = show_pet(cere, desktop)
    pointer = (middle_of(home)[0] - 420, middle_of(home)[1])
    desktop.move(pointer)
    cere.ok("config", "set", "pet.roams", "on")
    time.sleep(2.5 * PATIENCE)
    assert cere.interface()["pet"] == home

    desktop.close_target()
    acts(cere, "roaming")
    wait_for(lambda: cere.interface()["acting"] != "roaming")
    pet = cere.interface()["pet"]
    assert pet["y"] == home["y"]
    assert 40 < pet["x"] - pointer[0] < 120

    cere.ok("config", "set", "pet.roams", "off")
    cere.ok("pet", "home")
    wait_for(lambda: cere.interface()["pet"] == home)
