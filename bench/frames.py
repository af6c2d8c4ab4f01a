"""From starting a command to pixels in the X server's framebuffer."""

import mmap
import statistics
import subprocess
import time
from collections.abc import Callable
from typing import Any

from harness.anydesktop import Point, middle_of
from harness.profile import BIN, Profile, wait_for
from harness.scripted_ollama import ScriptedOllama
from harness.xdesktop import XDesktop
from measure import report

RUNS = 15


def time_to_pixel(
    desktop: XDesktop, point: Point, start: Callable[[], "subprocess.Popen[Any]"]
) -> tuple[float, "subprocess.Popen[Any]"]:
    """Milliseconds until the pixel at `point` changes."""
    at = desktop.pixel_offset(point)
    time.sleep(0.4)
    with desktop.framebuffer.open("rb") as file, mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ) as pixels:
        before, began = pixels[at : at + 3], time.perf_counter()
        process = start()
        while pixels[at : at + 3] == before and time.perf_counter() < began + 10:
            time.sleep(0.0005)
        return (time.perf_counter() - began) * 1000, process


def first_frame(cere: Profile, desktop: XDesktop, _ollama: ScriptedOllama) -> None:
    cere.ok()
    pet = middle_of(cere.interface()["pet"])
    ours, theirs = [], []
    for _ in range(RUNS):
        cere.ok("quit")
        elapsed, command = time_to_pixel(desktop, pet, cere.start)
        command.communicate()
        ours.append(elapsed)
        cere.ok("quit")
        elapsed, window = time_to_pixel(
            desktop, (150, 150), lambda: desktop.launch(str(BIN.parent / "tests/empty_window"))
        )
        window.terminate()
        theirs.append(elapsed)
    baseline = f"Empty Qt Quick window: {statistics.median(theirs):.0f} ms"
    report("`cere` to her first frame, median", f"{statistics.median(ours):.0f} ms", "Twice the baseline", baseline)


def toggle(cere: Profile, desktop: XDesktop, ollama: ScriptedOllama) -> None:
    ollama.default = {"text": "Some **prose** with `code`.\n\n- one\n- two\n\n```\nprint()\n```\n" * 5}
    conversation = cere.json("ask", "hello")["conversation"]
    for _ in range(100):
        cere.ok("ask", "--in", conversation, "more")
    (cere.state / "windows.ini").write_text(f"[chat]\nconversation={conversation}\n")
    cere.ok("toggle")
    panel = wait_for(lambda: cere.interface().get("panel"))
    cere.ok("quit")
    cere.ok()
    time.sleep(2)

    times = []
    for _ in range(RUNS):
        elapsed, command = time_to_pixel(desktop, middle_of(panel), lambda: cere.start("toggle"))
        command.communicate()
        times.append(elapsed)
        cere.ok("toggle")
    report("`cere toggle` to a drawn panel, first time", f"{times[0]:.0f} ms", "50 ms")
    report("The same, median", f"{statistics.median(times):.0f} ms", "50 ms")
