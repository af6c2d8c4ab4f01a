"""What the cast costs: on disk, at start, and in a switch."""

import contextlib
import mmap
import statistics
import time
from collections.abc import Callable
from functools import partial

from harness.anydesktop import Point, middle_of
from harness.petpacks import CAST, make_pet, painterly_sheet
from harness.profile import BIN, Profile, wait_for
from harness.scripted_ollama import ScriptedOllama
from harness.xdesktop import XDesktop
from measure import own_mib, pss_mib, report, scheduling

STARTS = 12
# The same program, linked with Cere's art alone.
SOLO = BIN.parent / "tests/cere_ui_solo"


def time_to_change(desktop: XDesktop, middle: Point, act: Callable[[], object]) -> float:
    """Milliseconds from `act` until a line of 120 pixels around `middle` changes."""
    at = desktop.pixel_offset((middle[0] - 60, middle[1]))
    time.sleep(0.1)
    with desktop.framebuffer.open("rb") as file, mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ) as pixels:
        before, began = pixels[at : at + 480], time.perf_counter()
        act()
        while pixels[at : at + 480] == before and time.perf_counter() < began + 5:
            time.sleep(0.0005)
        return (time.perf_counter() - began) * 1000


def measure_starts(cere: Profile, desktop: XDesktop, body: Point) -> None:
    times: dict[str, list[float]] = {"all": [], "solo": []}
    work: dict[str, list[float]] = {"all": [], "solo": []}
    memory: dict[str, list[float]] = {"all": [], "solo": []}
    for run in range(STARTS):
        for name, program in ("all", BIN / "cere-ui"), ("solo", SOLO):
            times[name].append(time_to_change(desktop, body, partial(desktop.launch, str(program), env=cere.env)))
            interface = desktop.processes[-1]
            work[name].append(scheduling(interface.pid)[0] / 1e6)
            if run < 3:
                time.sleep(1.2)
                memory[name].append(pss_mib(interface.pid))
            interface.terminate()
            interface.wait()
    for what, samples, unit in (
        ("Start to her first frame", times, "ms"),
        ("The same in processor time", work, "ms"),
        ("The interface at rest, PSS", memory, "MiB"),
    ):
        ours, solo = (f"{statistics.median(samples[name]):.1f} {unit}" for name in ("all", "solo"))
        report(f"{what}, {len(CAST)} avatars", ours, "Within 5 %", f"With one avatar: {solo}")


def measure_switches(cere: Profile, desktop: XDesktop) -> None:
    cere.ok()
    time.sleep(1.5)
    pid = cere.interface()["pid"]
    with contextlib.closing(cere.connect()) as broker:

        def switch(avatar: str) -> float:
            save = partial(broker.call, "setting.set", key="pet.avatar", value=avatar)
            return time_to_change(desktop, middle_of(cere.interface()["pet"]), save)

        order = [*(avatar for avatar in CAST if avatar != "cere"), "cere"]
        memory, own = [pss_mib(pid)], own_mib(pid)
        times: list[float] = []
        began = scheduling(pid)[0]
        for _ in range(2):
            times += map(switch, order)
            time.sleep(0.6)
            memory.append(pss_mib(pid))
        own_after = own_mib(pid)
        after_cast = scheduling(pid)[0]
        pack = switch("codex:painted")
        work = f"{(after_cast - began) / len(times) / 1e6:.0f}, {(scheduling(pid)[0] - after_cast) / 1e6:.0f} ms"
    report("Saving an avatar to its pixels, median", f"{statistics.median(times):.0f} ms", "100 ms")
    report("The same, slowest", f"{max(times):.0f} ms", "100 ms")
    report("The same, a version 2 pet in lossless WebP", f"{pack:.0f} ms", "100 ms")
    report("Processor time: one of the cast, and the pet", work)
    after = f"{memory[1]:.1f}, {memory[2]:.1f} MiB"
    report("PSS after one and two rounds of the cast", after, "Where it was", f"Before: {memory[0]:.1f} MiB")
    report("Of that, not code or art from its files", f"{own_after:.1f} MiB", "", f"Before: {own:.1f} MiB")


def avatars(cere: Profile, desktop: XDesktop, _ollama: ScriptedOllama) -> None:
    extra = (BIN / "cere-ui").stat().st_size - SOLO.stat().st_size
    # It is in `cere-ui` and in `cere-avatar`, and Cere's own art is of the average size.
    report("The cast, installed", f"{2 * extra * len(CAST) / (len(CAST) - 1) / 1e6:.1f} MB", "5 MB")
    make_pet(cere.home / ".codex/pets/painted", painterly_sheet())
    # A pet that stands still changes no pixel by herself.
    cere.ok("config", "set", "pet.reducedMotion", "on")
    cere.ok()
    wait_for(lambda: cere.interface()["connected"])
    body = middle_of(cere.interface()["pet"])
    cere.ok("quit")
    cere.ok("status")
    measure_starts(cere, desktop, body)
    measure_switches(cere, desktop)
