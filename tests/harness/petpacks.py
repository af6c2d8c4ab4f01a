"""Makes Codex pet packs and puppet folders, as a user might bring them."""

import json
import shutil
import zipfile
from pathlib import Path
from typing import Any

from PIL import Image, ImageChops, ImageDraw

from .profile import ROOT

CAST = sorted(path.name for path in (ROOT / "assets/avatars").iterdir())
FRAMES_BY_ROW = 6, 8, 8, 4, 5, 8, 6, 6, 6, 8, 8


def row_colour(row: int) -> tuple[int, int, int]:
    return 20 + 20 * row, 200, 240 - 20 * row


def draw_sheet(rows: int = 9, cell: tuple[int, int] = (192, 208)) -> Image.Image:
    """A blob in each used cell. Its colour tells its row, and its height its column."""
    width, height = cell
    sheet = Image.new("RGBA", (8 * width, rows * height))
    pen = ImageDraw.Draw(sheet)
    for row, frames in enumerate(FRAMES_BY_ROW[:rows]):
        for column in range(frames):
            left, top = column * width, row * height
            blob = left + width // 6, top + height // 6 + column, left + width * 5 // 6, top + height - 2
            pen.ellipse(blob, fill=row_colour(row))
    return sheet


def painterly_sheet() -> Image.Image:
    """A version 2 sheet with a grain, which is as slow to decode as a painted one."""
    sheet = draw_sheet(11)
    grain = Image.merge("RGB", [Image.effect_noise(sheet.size, 12) for _ in "rgb"])
    grainy = ImageChops.add(sheet.convert("RGB"), grain, offset=-128)
    return Image.composite(grainy.convert("RGBA"), sheet, sheet)


def make_pet(folder: Path, sheet: Image.Image | None = None, file: str = "spritesheet.webp", **fields: Any) -> Path:
    folder.mkdir(parents=True)
    (sheet or draw_sheet()).save(folder / file, lossless=True, method=0, quality=0)
    named = {} if file == "spritesheet.webp" else {"spritesheetPath": file}
    (folder / "pet.json").write_text(json.dumps(named | fields, indent=1))
    return folder


def make_puppet(folder: Path, **fields: Any) -> Path:
    """Cere's own art under the folder's name, with `fields` in its rig."""
    folder.mkdir(parents=True)
    shutil.copy(ROOT / "assets/avatars/cere/cere.svg", folder / "art.svg")
    rig = rig_of("cere") | {"name": folder.name.title(), "svg": "art.svg"} | fields
    (folder / f"{folder.name}.rig.json").write_text(json.dumps(rig))
    return folder


def rig_of(avatar: str) -> Any:
    return json.loads((ROOT / f"assets/avatars/{avatar}/{avatar}.rig.json").read_text())


def zip_up(folder: Path, prefix: str = "") -> Path:
    archive = folder.with_suffix(".zip")
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as packed:
        for file in sorted(folder.iterdir()):
            packed.write(file, prefix + file.name)
    return archive
