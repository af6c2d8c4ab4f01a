import contextlib
import os
import shutil

from PIL import ImageColor

from harness.anydesktop import LEFT, middle_of
from harness.petpacks import draw_sheet, make_pet, rig_of, row_colour, zip_up
from harness.profile import frozen, wait_for

IDLE, RUNNING_LEFT, RUNNING = 0, 2, 7


def shown(cere):
    with contextlib.closing(cere.connect("interface")) as connection:
        return connection.call("avatar.shown")


def open_picker(cere, x11, ui):
    ui.open_workspace()
    x11.press("ctrl+comma")
    ui.await_focus("findSetting")
    x11.type("pet.avatar\n")
    ui.find("avatarGallery")


def has_colours_of(avatar, x11, ui):
    """Looks at the window's ground, just beside the search field."""
    field = ui.find("findSetting")["area"]
    ground = x11.colour_at((field["x"] - 6, field["y"] + 4))
    return ground == ImageColor.getrgb(rig_of(avatar)["theme"]["background"])


def shows_row(cere, x11, row):
    return x11.colour_at(middle_of(cere.interface()["pet"])) == row_colour(row)


def test_a_choice_changes_nothing_until_it_is_saved(cere, x11, ui):
    open_picker(cere, x11, ui)
    ui.click("avatar:daemona")
    ui.find("Preview of Daemona")
    cere.ok("config", "set", "pet.size", "125")
    ui.find("Preview of Daemona")
    assert shown(cere)["id"] == cere.ok("config", "get", "pet.avatar").strip() == "cere"
    assert has_colours_of("cere", x11, ui)
    ui.click("Cancel")
    ui.find("Preview of Cere")

    ui.click("avatar:daemona", "Save avatar")
    wait_for(lambda: shown(cere)["id"] == "daemona" and has_colours_of("daemona", x11, ui))
    cere.ok("avatars", "use", "usagi")
    ui.find("Preview of Usagi")
    wait_for(lambda: has_colours_of("usagi", x11, ui))


def test_a_pack_is_added_and_removed_in_the_window(cere, x11, ui):
    archive = zip_up(make_pet(cere.home / "blob", displayName="<b>Blob</b>"))
    open_picker(cere, x11, ui)
    x11.press("Tab")
    ui.await_focus("avatarPath")
    x11.type("~/nothing\n")
    wait_for(lambda: ui.shows("There is no folder or file"))
    x11.press("ctrl+a")
    x11.type(f"~/{archive.name}\n")
    ui.find("Preview of <b>Blob</b>")
    ui.click("Save avatar")
    wait_for(lambda: shown(cere)["id"] == "own:blob")
    ui.click("Remove this avatar", "Delete its files")
    wait_for(lambda: shown(cere) == {"id": "cere", "notice": ""})
    assert not ui.named("avatar:own:blob")


def test_the_saved_one_appears_while_the_broker_is_silent(cere, x11):
    make_pet(cere.home / ".codex/pets/blob")
    cere.ok("avatars", "use", "codex:blob")
    broker = cere.broker_pid()
    with frozen(broker):
        cere.ok()
        wait_for(lambda: shows_row(cere, x11, IDLE))


def test_a_pet_plays_the_row_of_its_state(cere, x11):
    cere.install_standin("codex")
    make_pet(cere.home / ".codex/pets/blob", draw_sheet(11))
    x11.move((0, 0))
    cere.ok()
    wait_for(lambda: cere.interface()["connected"])
    cere.ok("avatars", "use", "blob")
    wait_for(lambda: shows_row(cere, x11, IDLE))
    cere.begin("codex", cere.script("work", {"sleep": 60}))
    wait_for(lambda: shows_row(cere, x11, RUNNING))
    x11.carry(middle_of(cere.interface()["pet"]), (-300, -200))
    wait_for(lambda: shows_row(cere, x11, RUNNING_LEFT))
    x11.button(LEFT, down=False)


def test_one_that_cannot_be_drawn_is_set_aside_and_stays_saved(cere, x11, ui):
    broken = make_pet(cere.home / ".codex/pets/a") / "spritesheet.webp"
    (make_pet(cere.home / ".codex/pets/b") / "pet.json").write_text("{")
    good = make_pet(cere.home / ".codex/pets/c") / "spritesheet.webp"
    cere.ok("avatars", "use", "codex:a")
    os.truncate(broken, 40)
    cere.ok()
    wait_for(lambda: cere.interface().get("bubble") and ui.shows("Your avatar was set aside"))
    cere.ok("show")
    notice = "a cannot be drawn, so c stands in. spritesheet.webp is damaged."
    assert shown(cere) == {"id": "codex:c", "notice": notice}
    assert notice in cere.run("avatars").stderr
    ui.click("Choose")
    ui.find("avatarGallery")

    shutil.copy(good, broken)
    ui.click("avatar:codex:a", "Save avatar")
    wait_for(lambda: shown(cere) == {"id": "codex:a", "notice": ""})
    assert not ui.shows("cannot be drawn")
