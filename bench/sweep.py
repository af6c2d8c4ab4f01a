"""Every command, page and phone view, on an empty profile and on a heavy one."""

import contextlib
import shutil
import statistics
import time
from collections.abc import Callable, Iterator

from everycommand import time_commands
from everyview import time_pages, time_phone_views
from frames import time_to_pixel
from harness import shells
from harness.anydesktop import middle_of
from harness.memory import Memory
from harness.profile import Profile
from harness.scripted_ollama import ScriptedOllama
from harness.xdesktop import XDesktop
from measure import activity, pss_mib, report
from recall import Corpus
from searching import million_messages

Figures = dict[str, float]


def profiles(cere: Profile) -> Iterator[Profile]:
    """The empty one, and then the heavy one. Each has memory and telemetry on, and its broker stopped."""
    shared = {name: cere.env[name] for name in ("DISPLAY", "CERE_OLLAMA_HOST")}
    for name in ("empty", "heavy"):
        with contextlib.closing(Profile(cere.root / name)) as profile:
            profile.env |= shared | {"QT_QPA_PLATFORM": "xcb"}
            if name == "heavy":
                shutil.copytree(million_messages(cere), profile.state)
            profile.ok("config", "set", "memory.enabled", "on")
            if name == "heavy":
                Corpus(100_000).load(Memory(profile))
            shells.enable(profile)
            profile.ok("quit")
            yield profile


def compare(cere: Profile, measure: Callable[[Profile], Figures]) -> None:
    """Prints the figures, those that the heavy profile changes most first."""
    empty, heavy = map(measure, profiles(cere))
    for what in sorted(heavy, key=lambda each: heavy[each] / empty[each], reverse=True):
        report(what, f"{heavy[what]:.1f}", f"{heavy[what] / empty[what]:.1f} times", f"Empty: {empty[what]:.1f}")


def start_and_rest(cere: Profile, desktop: XDesktop) -> Figures:
    cere.ok()
    pet, starts = middle_of(cere.interface()["pet"]), []
    for _ in range(7):
        cere.ok("quit")
        elapsed, command = time_to_pixel(desktop, pet, cere.start)
        command.communicate()
        starts.append(elapsed)
    time.sleep(12)
    pids = [cere.broker_pid(), cere.interface()["pid"]]
    return {
        "`cere` to her first frame": statistics.median(starts),
        "At rest, MiB": sum(map(pss_mib, pids)),
        "At rest, percent of a core": sum(activity(pid, 6)[0] for pid in pids),
    }


def sweep_rest(cere: Profile, desktop: XDesktop, _ollama: ScriptedOllama) -> None:
    compare(cere, lambda profile: start_and_rest(profile, desktop))


def sweep_commands(cere: Profile, _desktop: XDesktop, _ollama: ScriptedOllama) -> None:
    compare(cere, time_commands)


def sweep_pages(cere: Profile, desktop: XDesktop, _ollama: ScriptedOllama) -> None:
    compare(cere, lambda profile: time_pages(profile, desktop))


def sweep_phone(cere: Profile, _desktop: XDesktop, _ollama: ScriptedOllama) -> None:
    compare(cere, time_phone_views)
