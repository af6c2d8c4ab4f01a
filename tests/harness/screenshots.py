"""Photographs the demo on a private X server, at twice the usual scale."""

import contextlib
import itertools
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from PIL import Image, ImageOps

from .anydesktop import LEFT
from .demo import open_with_question
from .profile import Profile, wait_for
from .xdesktop import XDesktop

SCALE = 2
SCREEN = (1440 * SCALE, 900 * SCALE)
FILM_FRAME_SECONDS = 0.04


def paint_wallpaper(desktop: XDesktop, folder: Path) -> None:
    ramp = Image.linear_gradient("L").rotate(35, Image.Resampling.BICUBIC).crop((48, 48, 208, 208)).resize(desktop.size)
    ImageOps.colorize(ramp, "#24356b", "#d79b86", "#6f6bb0").save(folder / "wallpaper.png")
    desktop.launch("hsetroot", "-fill", str(folder / "wallpaper.png")).wait()


def capture(desktop: XDesktop, areas: list[Any], margin: int, path: Path) -> None:
    time.sleep(1)  # Until fades have ended and the approval's buttons are armed.
    left, top = (min(area[axis] for area in areas) - margin for axis in "xy")
    right, bottom = (
        max(area[axis] + area[size] for area in areas) + margin for axis, size in (("x", "width"), ("y", "height"))
    )
    desktop.screenshot().crop((left * SCALE, top * SCALE, right * SCALE, bottom * SCALE)).save(path, optimize=True)


def play_scene(profile: Profile, desktop: XDesktop) -> None:
    """A turn with an approval, then the pointer visits her."""
    pet = profile.interface()["pet"]
    head = ((pet["x"] + pet["width"] // 2) * SCALE, (pet["y"] + pet["height"] // 3) * SCALE)
    profile.script("film", {"sleep": 1.8}, {"command": "make test"}, {"say": "All of them pass. " * 8, "delay": 0.05})
    time.sleep(0.6)
    conversation = profile.begin("claude", "[[film]]")
    profile.rpc("conversation.configure", conversation=conversation, title="Run the tests (scripted)")
    approval = profile.next_approval()
    time.sleep(2.4)
    profile.ok("approve", approval["id"])
    profile.settle(conversation)
    time.sleep(2.6)
    desktop.move(head)
    time.sleep(1.2)
    desktop.button(LEFT, down=True)
    for step in [*range(15), *range(15, -1, -1)]:
        desktop.move((head[0] - step * 18 * SCALE, head[1] - min(step, 3) * 5 * SCALE))
        time.sleep(0.04)
    desktop.button(LEFT, down=False)
    desktop.move((0, 0))
    time.sleep(1.4)


def record_animation(profile: Profile, path: Path) -> None:
    size = (660 * SCALE, 290 * SCALE)
    with tempfile.TemporaryDirectory() as folder, contextlib.closing(XDesktop(Path(folder), size)) as desktop:
        paint_wallpaper(desktop, Path(folder))
        profile.env |= {**desktop.address, "QT_SCALE_FACTOR": str(SCALE)}
        profile.ok("status")
        (profile.state / "windows.ini").write_text("[pet]\nposition=@Point(415 28)\n")
        desktop.move((0, 0))
        profile.ok()
        time.sleep(1.5)
        frames, times = [], [time.monotonic()]
        with ThreadPoolExecutor(1) as pool:
            scene = pool.submit(play_scene, profile, desktop)
            while not scene.done():
                frames.append(desktop.screenshot().reduce(SCALE))
                time.sleep(max(0, times[-1] + FILM_FRAME_SECONDS - time.monotonic()))
                times.append(time.monotonic())
            scene.result()
        profile.ok("quit")
    durations = [round((end - start) * 1000) for start, end in itertools.pairwise(times)]
    frames[0].save(path, save_all=True, append_images=frames[1:], duration=durations, quality=80, kmax=0)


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
    record_animation(profile, target / "pet.webp")
