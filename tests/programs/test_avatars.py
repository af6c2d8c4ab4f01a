import json
import os
import stat
import struct
import zipfile
import zlib

import pytest
from PIL import Image

from harness.petpacks import CAST, draw_sheet, make_pet, make_puppet, rig_of, row_colour, zip_up
from harness.profile import ROOT


def ids(cere):
    return [avatar["id"] for avatar in cere.json("avatars")]


def refusal(cere, path):
    done = cere.run("avatars", "add", str(path))
    assert done.returncode == 1
    assert not cere.state.exists()
    return done.stderr


@pytest.mark.parametrize("avatar", CAST)
def test_each_of_the_cast_is_complete_planted_unclipped_and_readable(cere, avatar):
    done = cere.run("avatars", "check", avatar)
    assert done.returncode == 0, done.stdout + done.stderr
    assert rig_of(avatar)["theme"].keys() == rig_of("cere")["theme"].keys()


def test_the_cast_is_listed_and_no_two_share_a_theme(cere):
    listed = cere.json("avatars")
    assert listed[0] == {"id": "cere", "name": "Cere", "origin": "built-in", "saved": True}
    assert {avatar["id"]: avatar["name"] for avatar in listed} == {each: rig_of(each)["name"] for each in CAST}
    assert len({json.dumps(rig_of(each)["theme"]) for each in CAST}) == len(CAST)
    assert sum(file.stat().st_size for file in (ROOT / "assets/avatars").glob("*/*")) < 5_000_000


def test_a_choice_is_saved_however_it_is_typed(cere):
    cere.ok("avatars", "use", " DAEMONA ")
    cere.ok("quit")
    assert [avatar["id"] for avatar in cere.json("avatars") if avatar["saved"]] == ["daemona"]
    assert "no avatar “nobody”" in cere.run("avatars", "use", "nobody").stderr
    assert "`cere avatars` lists" in cere.run("config", "set", "pet.avatar", "../cere").stderr
    assert cere.ok("config", "get", "pet.avatar") == "daemona\n"


def test_check_names_each_flaw_and_draws_a_sheet(cere):
    rig = rig_of("cere") | {"svg": "art.svg"}
    rig["poses"]["wave"]["parts"]["hips"]["x"] = 30
    rig["poses"]["think"]["parts"]["ponytail"] = {"x": 200}
    del rig["expressions"]["wink"]
    rig["parts"] = [part for part in rig["parts"] if part["id"] != "nose"]
    done = cere.run("avatars", "check", str(make_puppet(cere.home / "wobbly", **rig)), "--sheet", "sheet.png")
    assert done.returncode == 1
    for flaw in "wave, the sole of shin-l slides", "think reaches", "expressions: wink", "parts: nose":
        assert flaw in done.stdout
    assert len(Image.open(cere.project / "sheet.png").getcolors(1 << 20)) > 1000


@pytest.mark.parametrize(
    ("rows", "cell", "file"),
    [(9, (192, 208), "spritesheet.webp"), (11, (192, 208), "sheet.png"), (11, (96, 104), "spritesheet.webp")],
)
def test_both_sheet_versions_and_scaled_ones_are_read(cere, rows, cell, file):
    pet = make_pet(cere.home / "blob", draw_sheet(rows, cell), file, displayName="Blob", unknown=[1])
    assert cere.json("avatars", "add", str(pet)) == {"id": "own:blob", "name": "Blob", "flaws": []}
    cere.ok("avatars", "check", "blob", "--sheet", "sheet.png")
    colours = {colour for _, colour in Image.open(cere.project / "sheet.png").getcolors(1 << 20)}
    assert colours >= {row_colour(row) for row in range(rows)}


@pytest.mark.parametrize("prefix", ["", "Blob/", "pets\\blob\\"])
def test_a_zip_is_added_at_any_depth_with_only_its_two_files(cere, prefix):
    pet = make_pet(cere.home / "blob")
    (pet / "pet.json").write_bytes(b'\xef\xbb\xbf{\r\n"spritesheetPath": " ./SpriteSheet.webp "\r\n}\r\n')
    (pet / "install.sh").write_text("")
    (pet / "._pet.json").write_bytes(b"\0\5")
    cere.ok("avatars", "add", str(zip_up(pet, prefix)))
    assert sorted(path.name for path in (cere.state / "avatars").glob("*/*")) == ["pet.json", "spritesheet.webp"]
    cere.ok("avatars", "use", "own:blob")


def test_an_added_one_is_replaced_or_removed_only_on_request(cere):
    puppet = make_puppet(cere.home / "twin")
    cere.ok("avatars", "add", str(puppet))
    cere.ok("avatars", "use", "Twin")
    (puppet / "twin.rig.json").write_text(json.dumps(rig_of("cere") | {"name": "Second", "svg": "art.svg"}))
    assert "--replace" in cere.run("avatars", "add", str(puppet)).stderr
    assert cere.json("avatars")[-1]["name"] == "Twin"
    cere.ok("avatars", "add", "--replace", str(puppet / "twin.rig.json"))
    assert cere.json("avatars")[-1]["name"] == "Second"

    assert "belongs to Cere" in cere.run("avatars", "remove", "cere").stderr
    cere.ok("avatars", "remove", "own:twin")
    assert not list((cere.state / "avatars").iterdir())
    assert cere.ok("config", "get", "pet.avatar") == "cere\n"


def test_removing_a_linked_folder_leaves_the_original(cere):
    puppet = make_puppet(cere.home / "sketch")
    (cere.state / "avatars").mkdir(parents=True)
    (cere.state / "avatars/sketch").symlink_to(puppet)
    cere.ok("avatars", "remove", "own:sketch")
    assert "own:sketch" not in ids(cere)
    assert (puppet / "art.svg").exists()


def test_packs_in_the_codex_folder_are_offered_where_they_lie(cere):
    make_pet(cere.home / ".codex/pets/blob")
    older = make_pet(cere.home / ".codex/avatars/old")
    (older / "pet.json").rename(older / "avatar.json")
    (cere.home / ".codex/pets/empty").mkdir()
    assert ids(cere)[len(CAST) :] == ["codex:blob", "codex:old"]
    cere.ok("avatars", "use", "old")
    assert "belongs to Codex" in cere.run("avatars", "remove", "codex:old").stderr

    cere.ok("avatars", "add", str(cere.home / ".codex/pets/blob"))
    assert "own:blob or codex:blob" in cere.run("avatars", "use", "blob").stderr
    cere.env["CODEX_HOME"] = str(cere.home / "elsewhere")
    assert ids(cere)[len(CAST) :] == ["own:blob"]


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"spritesheetPath": "../sheet.webp"}, "leaves the avatar's folder"),
        ({"spritesheetPath": "/sheet.webp"}, "leaves the avatar's folder"),
        ({"spritesheetPath": "gone.webp"}, "gone.webp is missing"),
        ({"spritesheetPath": "pet.json"}, "neither a WebP nor a PNG"),
        ({"frame": {"width": 100, "height": 100, "columns": 8, "rows": 9}}, "do not tile"),
        ({"animations": {"idle": {"frames": [72]}}}, "animations.idle: expected cell numbers from 0 to 71"),
        ({"animations": {"wave": {"frames": [1], "fps": 0}}}, "expected an fps"),
        ({"animations": {"wave": {"frames": [1], "loop": False, "fallback": "nap"}}}, "fallback does not exist"),
    ],
)
def test_a_bad_manifest_is_refused(cere, fields, reason):
    assert reason in refusal(cere, make_pet(cere.home / "blob", draw_sheet(cell=(48, 52)), **fields))


def test_a_bad_sheet_is_refused(cere):
    assert "is 1000 × 1000 pixels" in refusal(
        cere, make_pet(cere.home / "square", Image.new("RGBA", (1000, 1000)), "a.png")
    )
    assert "blank" in refusal(cere, make_pet(cere.home / "blank", Image.new("RGBA", (384, 468)), "a.png"))

    pet = make_pet(cere.home / "blob", file="sheet.png")
    sheet = pet / "sheet.png"
    whole = sheet.read_bytes()
    sheet.write_bytes(whole[: len(whole) // 2])
    assert "sheet.png is damaged" in refusal(cere, pet)
    header = b"IHDR" + struct.pack(">II", 15360, 18720) + whole[24:29]
    sheet.write_bytes(whole[:12] + header + struct.pack(">I", zlib.crc32(header)) + whole[33:])
    assert "past the limit of 3072 × 4576" in refusal(cere, pet)
    os.truncate(sheet, 25 << 20)
    assert "limit of 24 MiB" in refusal(cere, pet)
    sheet.unlink()
    os.mkfifo(sheet)
    assert "not an ordinary file" in refusal(cere, pet)
    sheet.unlink()
    sheet.symlink_to(cere.home / "blank/a.png")
    assert "link that leaves" in refusal(cere, pet)


def test_a_bad_archive_is_refused(cere):
    pet = make_pet(cere.home / "blob")

    def with_entries(*entries):
        archive = zip_up(pet, "blob/")
        with zipfile.ZipFile(archive, "a", zipfile.ZIP_DEFLATED) as packed:
            for name, content in entries:
                packed.writestr(name, content)
        return refusal(cere, archive)

    link = zipfile.ZipInfo("blob/link")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    assert "is a link" in with_entries((link, "../../other"))
    assert "leaves the avatar's folder" in with_entries(("../outside", ""))
    assert "holds 2 avatars" in with_entries(("other/pet.json", "{}"))
    assert "limit of 2000 entries" in with_entries(*((f"{number}", "") for number in range(2000)))
    (pet / "spritesheet.webp").unlink()
    assert "limit of 24 MiB" in with_entries(("blob/spritesheet.webp", bytes(25 << 20)))
    os.truncate(pet.with_suffix(".zip"), 500)
    assert "nor a readable ZIP" in refusal(cere, pet.with_suffix(".zip"))
    os.truncate(pet.with_suffix(".zip"), 65 << 20)
    assert "limit of 64 MiB" in refusal(cere, pet.with_suffix(".zip"))


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"format": 2}, "format: expected 1"),
        ({"view": [0, 0, 1e6, 1e6]}, "view: expected"),
        ({"parts": []}, "the first is root"),
        ({"theme": {"text": "#333333"}}, "theme.text: expected a contrast of 4.5:1 on background"),
        ({"trailing": {"ponytail": {"pace": 900}}}, "trailing.ponytail.pace"),
        ({"poses": {"rest": {"parts": {"mouth": {"use": "beak"}}}}}, "poses.rest.parts.mouth.use"),
    ],
)
def test_a_bad_rig_is_refused(cere, fields, reason):
    assert reason in refusal(cere, make_puppet(cere.home / "twin", **fields))


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("<defs>", '<image href="#picture"/><defs>', "line 4: <image> is not allowed"),
        ("<defs>", '<defs><linearGradient href="other.svg#g"/>', "leads out of the file"),
        ("<svg ", '<!DOCTYPE svg [<!ENTITY a "b">]><svg ', "entities"),
        ('id="nose"', 'id="snout"', "no element has the id “nose”"),
        ('id="nose">', 'id="nose"><rect width="90000" height="90000"/>', "far outside"),
        ("</svg>", "", "art.svg: line"),
    ],
)
def test_bad_art_is_refused(cere, old, new, reason):
    art = make_puppet(cere.home / "twin") / "art.svg"
    art.write_text(art.read_text().replace(old, new, 1))
    assert reason in refusal(cere, art.parent)


def test_art_saved_by_an_editor_is_read(cere):
    art = make_puppet(cere.home / "twin") / "art.svg"
    notes = '<e:view xmlns:e="urn:editor" e:zoom="2"><e:grid/></e:view><metadata><anything/></metadata><defs>'
    saved = '<?xml version="1.0"?>\n<!-- Made with an editor -->\n' + art.read_text().replace("<defs>", notes)
    art.write_text(saved.replace("\n", "\r\n"), encoding="utf-8-sig")
    cere.ok("avatars", "check", str(art.parent))
