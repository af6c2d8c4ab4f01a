"""Every read-only command, page and phone view, on an empty profile and on a heavy one."""

import contextlib
import mmap
import shutil
import statistics
import time
import zlib
from collections.abc import Callable
from functools import partial

from frames import time_to_pixel
from harness import shells
from harness.anydesktop import middle_of
from harness.controls import Controls
from harness.memory import Memory
from harness.phones import Gateway
from harness.profile import Profile
from harness.scripted_ollama import ScriptedOllama
from harness.xdesktop import XDesktop
from measure import activity, pss_mib, report
from recall import Corpus
from searching import million_messages

COMMANDS = (
    "status, list, list --all, overview, pending, folders, bookmarks, quota, permissions, permissions actions, "
    "config list, avatars, note, task, timer, script, routine, phone, telemetry status, telemetry report, "
    "memory status, memory list, memory facts, backup kept"
)
PAGES = "settings", "overview", "memory", "import", "project", "tools", "permissions"
Times = dict[str, float]


def median_ms(action: Callable[[], object]) -> float:
    times = []
    for _ in range(7):
        began = time.perf_counter()
        action()
        times.append((time.perf_counter() - began) * 1000)
    return statistics.median(times)


def page_ms(ui: Controls, desktop: XDesktop, name: str) -> float:
    """From starting xdotool's click until the top half of the page has changed for the last time."""
    ui.hover(name)
    left = ui.find("page:settings")["area"]
    rows = [desktop.pixel_offset((left["x"] + left["width"] + 20, y)) for y in range(100, 450, 4)]
    # Settings opens on a preview that never stops moving, so only what lies to its left is watched.
    row_bytes = 4 * (280 if name == "page:settings" else 700)
    time.sleep(0.8)
    with desktop.framebuffer.open("rb") as file, mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ) as pixels:
        began = changed = time.perf_counter()
        desktop.launch("xdotool", "click", "--delay", "0", "1")
        seen = 0
        while time.perf_counter() < began + 0.45:  # Before a caret first blinks.
            if (now := zlib.crc32(b"".join(pixels[at : at + row_bytes] for at in rows))) != seen:
                seen, changed = now, time.perf_counter()
            time.sleep(0.002)
    return (changed - began) * 1000


def measure(cere: Profile, desktop: XDesktop) -> Times:
    conversation = cere.json("ask", "--provider", "ollama", "hello")["conversation"]
    commands = [*COMMANDS.split(", "), f"transcript {conversation}", f"export {conversation}"]
    times = {
        f"`cere {each.removesuffix(' ' + conversation)}`": median_ms(partial(cere.ok, *each.split()))
        for each in commands
    }
    cere.ok()
    pet, starts = middle_of(cere.interface()["pet"]), []
    for _ in range(7):
        cere.ok("quit")
        elapsed, command = time_to_pixel(desktop, pet, cere.start)
        command.communicate()
        starts.append(elapsed)
    times["`cere` to her first frame"] = statistics.median(starts)
    time.sleep(12)
    pids = [cere.broker_pid(), cere.interface()["pid"]]
    times["At rest, MiB"] = sum(map(pss_mib, pids))
    times["At rest, percent of a core"] = sum(activity(pid, 6)[0] for pid in pids)

    ui = Controls(cere, desktop)
    ui.open_workspace()
    for name in [f"page:{each}" for each in PAGES] + ["Inbox", "Bookmarks"]:
        times[f"Page: {name.removeprefix('page:').lower()}"] = page_ms(ui, desktop, name)

    phone = Gateway(cere).pair()
    cere.ok("phone", "grant", phone.id, "read", "--no-project")
    times["Phone: overview"] = median_ms(partial(phone.read, "overview.get"))
    times["Phone: chats"] = median_ms(partial(phone.read, "conversation.list", project="", limit=50))
    times["Phone: search"] = median_ms(partial(phone.read, "conversation.search", project="", text="ba"))
    return times


def sweep(cere: Profile, desktop: XDesktop, ollama: ScriptedOllama) -> None:
    found = []
    for name in ("empty", "heavy"):
        with contextlib.closing(Profile(cere.root / name)) as profile:
            profile.env |= {**desktop.address, "CERE_OLLAMA_HOST": ollama.url}
            if name == "heavy":
                shutil.copytree(million_messages(cere), profile.state)
            profile.ok("config", "set", "memory.enabled", "on")
            if name == "heavy":
                Corpus(100_000).load(Memory(profile))
            shells.enable(profile)
            found.append(measure(profile, desktop))
    empty, heavy = found
    for what in sorted(heavy, key=lambda each: heavy[each] / empty[each], reverse=True):
        report(what, f"{heavy[what]:.1f}", f"{heavy[what] / empty[what]:.1f} times", f"Empty: {empty[what]:.1f}")
