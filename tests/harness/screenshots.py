"""Photographs the demo on a private X server, at twice the usual scale."""

import contextlib
import tempfile
import time
from pathlib import Path
from typing import Any

from PIL import Image, ImageOps

from .demo import open_with_question
from .profile import Profile, wait_for
from .xdesktop import XDesktop

SCALE = 2
SCREEN = (1440 * SCALE, 900 * SCALE)


def paint_wallpaper(desktop: XDesktop, folder: Path) -> None:
    ramp = Image.linear_gradient("L").rotate(35, Image.Resampling.BICUBIC).crop((48, 48, 208, 208)).resize(SCREEN)
    ImageOps.colorize(ramp, "#24356b", "#d79b86", "#6f6bb0").save(folder / "wallpaper.png")
    desktop.launch("hsetroot", "-fill", str(folder / "wallpaper.png")).wait()


def capture(desktop: XDesktop, areas: list[Any], margin: int, path: Path) -> None:
    time.sleep(1)  # Until fades have ended and the approval's buttons are armed.
    left, top = (min(area[axis] for area in areas) - margin for axis in "xy")
    right, bottom = (
        max(area[axis] + area[size] for area in areas) + margin for axis, size in (("x", "width"), ("y", "height"))
    )
    desktop.screenshot().crop((left * SCALE, top * SCALE, right * SCALE, bottom * SCALE)).save(path, optimize=True)


def take_screenshots(profile: Profile, target: Path) -> None:
    target.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder, contextlib.closing(XDesktop(Path(folder), SCREEN)) as desktop:
        paint_wallpaper(desktop, Path(folder))
        profile.env |= {**desktop.address, "QT_SCALE_FACTOR": str(SCALE)}
        profile.ok("status")
        (profile.state / "windows.ini").write_text("[pet]\nposition=@Point(1180 600)\n")
        for provider, title in ("ollama", "Explain cgroups v2 in a page"), ("ollama", "Names for a logging library"):
            profile.settle(profile.begin(provider, title))

        conversation = open_with_question(profile)
        shown = wait_for(lambda: status if (status := profile.interface()).get("panel") else None)
        capture(desktop, [shown["panel"], shown["pet"]], 40, target / "panel.png")

        for _ in range(2):
            profile.ok("approve", profile.next_approval()["id"])
        profile.settle(conversation)
        profile.ok("quit")
        (profile.state / "windows.ini").write_text("[pet]\nposition=@Point(1270 660)\n")
        profile.ok("show", conversation)
        desktop.xdotool("search", "--sync", "--name", "^Cere$", "windowmove", 100, 100)
        time.sleep(0.5)
        capture(desktop, [profile.interface()["workspace"]], 0, target / "workspace.png")
        profile.ok("quit")
