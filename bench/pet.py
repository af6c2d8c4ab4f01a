"""What her motion costs, in processor time and in memory. Each figure is of broker and interface together."""

import contextlib
import mmap
import tempfile
import time
from pathlib import Path

from harness.anydesktop import LEFT, Point, middle_of
from harness.petchecks import acts
from harness.profile import BIN, Profile, wait_for
from harness.scripted_ollama import ScriptedOllama
from harness.xdesktop import XDesktop
from measure import pss_mib, report, scheduling


def settled_pet(cere: Profile) -> list[int]:
    cere.ok()
    wait_for(lambda: cere.interface()["connected"])
    acts(cere, "resting")
    time.sleep(2)  # The hidden panel loads meanwhile.
    return [cere.broker_pid(), cere.interface()["pid"]]


def share_of_core(pids: list[int], seconds: float) -> str:
    before = sum(scheduling(pid)[0] for pid in pids)
    time.sleep(seconds)
    return f"{(sum(scheduling(pid)[0] for pid in pids) - before) / seconds / 1e7:.2f} %"


def frames_in_a_second(desktop: XDesktop, start: Point, width: int) -> int:
    """Counts the changes to one row of the screen."""
    at = desktop.pixel_offset(start)
    with desktop.framebuffer.open("rb") as file, mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ) as pixels:
        changes, shown, end = 0, pixels[at : at + 4 * width], time.monotonic() + 1
        while time.monotonic() < end:
            time.sleep(0.004)
            changes += shown != (shown := pixels[at : at + 4 * width])
        return changes


def pet_at_rest(cere: Profile, _desktop: XDesktop, _ollama: ScriptedOllama) -> None:
    # She makes an idle gesture every 30 s on average.
    report("At rest for 35 s, idle gestures included", share_of_core(settled_pet(cere), 35), "1.5 %")


def gestures(cere: Profile, desktop: XDesktop, _ollama: ScriptedOllama) -> None:
    painted = desktop.launch(str(BIN.parent / "tests/painted_pet"))
    time.sleep(1)
    baseline = f"The same puppet by QPainter: {share_of_core([painted.pid], 3)}"
    painted.terminate()

    cere.install_standin("codex")
    pids = settled_pet(cere)
    desktop.carry(middle_of(cere.interface()["pet"]), (-100, -200))
    report("Flailing without a pause", share_of_core(pids, 5), "8 %", baseline)
    pet = cere.interface()["pet"]
    report("Its frames a second", str(frames_in_a_second(desktop, (pet["x"], middle_of(pet)[1]), pet["width"])), "60")
    desktop.button(LEFT, down=False)
    desktop.move((0, 0))
    cere.ok("config", "set", "pet.roams", "on")
    acts(cere, "roaming")
    report("Walking", share_of_core(pids, 4), "8 %")
    cere.begin("codex", cere.script("think", {"sleep": 60}))
    acts(cere, "thinking")
    time.sleep(1)
    report("Thinking through a long turn", share_of_core(pids, 12))


def pet_on_4k(cere: Profile, _desktop: XDesktop, _ollama: ScriptedOllama) -> None:
    usual = sum(map(pss_mib, settled_pet(cere)))
    cere.ok("quit")
    with tempfile.TemporaryDirectory() as folder, contextlib.closing(XDesktop(Path(folder), (3840, 2160))) as large:
        cere.env |= {**large.address, "QT_SCALE_FACTOR": "2"}
        pids = settled_pet(cere)

        def report_memory(when: str) -> None:
            more = sum(map(pss_mib, pids)) - usual
            report(f"On 4K at scale 2, {when}", f"{more:+.1f} MiB", "+20 MiB", f"1440 by 900: {usual:.1f} MiB PSS")

        report_memory("at rest")
        report("Its share of a core, between idle gestures", share_of_core(pids, 8))
        x, y = middle_of(cere.interface()["pet"])
        large.carry((2 * x, 2 * y), (-2000, -1000))
        report("Flailing there", share_of_core(pids, 4))
        large.button(LEFT, down=False)
        large.move((0, 0))
        time.sleep(2)
        report_memory("after a drag")
        cere.ok("quit")
