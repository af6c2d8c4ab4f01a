"""The desktop controls: what Cere adds to a window action, the Desktop page's speed, and its cost when closed."""

import contextlib
import mmap
import random
import socket
import statistics
import struct
import time

from PIL import Image

from harness.anydesktop import Point
from harness.controls import Controls
from harness.deskservices import Services
from harness.profile import Profile, children_of, wait_for
from harness.scripted_ollama import ScriptedOllama
from harness.xdesktop import XDesktop
from measure import elapsed_ms, report, scheduling

FIRST, FOUND = (255, 0, 0), (0, 255, 0)
WORDS = ["audio", "backup", "chess", "disk", "editor", "font", "game", "image", "mail", "notes", "player", "viewer"]


def window_action(cere: Profile, _desktop: XDesktop, _ollama: ScriptedOllama) -> None:
    with contextlib.closing(Services(cere)) as services:
        services.start_sway()
        with contextlib.closing(cere.connect()) as client:

            def directly(window: str) -> None:
                command = f"[con_id={window}] focus".encode()
                with socket.socket(socket.AF_UNIX) as sway:
                    sway.connect(cere.env["SWAYSOCK"])
                    sway.sendall(b"i3-ipc" + struct.pack("=II", len(command), 0) + command)
                    sway.recv(4096)

            for count in (2, 20):
                for number in range(len(client.call("window.list")["windows"]), count):
                    services.open_window(f"Window {number}")
                wait_for(lambda: len(client.call("window.list")["windows"]) == count)  # noqa: B023
                one, other = (window["id"] for window in client.call("window.list")["windows"][:2])
                time.sleep(1)
                ours, theirs = [], []
                for _ in range(100):
                    # The pauses let the windows redraw, which is no part of either reply.
                    ours.append(elapsed_ms(lambda: client.call("window.focus", window=one)))  # noqa: B023
                    time.sleep(0.02)
                    theirs.append(elapsed_ms(lambda: directly(other)))  # noqa: B023
                    time.sleep(0.02)
                baseline = f"Straight to sway: {statistics.median(theirs):.2f} ms"
                what = f"Focusing one of {count} windows, median"
                report(what, f"{statistics.median(ours):.2f} ms", "Adds under 1 ms", baseline)


def install_applications(services: Services) -> None:
    """A thousand, each with an icon and with 40 translations, as distributions ship them."""
    chance = random.Random(1)
    icons = services.folder / "share/icons/hicolor/48x48/apps"
    icons.mkdir(parents=True)
    for number in range(1000):
        name = {0: "Abacus", 1: "Quill"}.get(number) or " ".join(chance.sample(WORDS, 2)).title()
        Image.new("RGB", (48, 48), {0: FIRST, 1: FOUND}.get(number, (0, 0, 255))).save(icons / f"app{number}.png")
        lines = [f"Name={name}", "Exec=true", f"Icon=app{number}", f"Comment={' '.join(chance.sample(WORDS, 5))}"]
        for key in ("Name", "Comment", "Keywords"):
            lines += [f"{key}[x{language}]={' '.join(chance.sample(WORDS, 4))}" for language in range(40)]
        services.install_application(f"app{number}", *lines)


def time_to_colour(desktop: XDesktop, point: Point, colour: tuple[int, int, int], *xdotool: object) -> float:
    at = desktop.pixel_offset(point)
    time.sleep(0.3)
    with desktop.framebuffer.open("rb") as file, mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ) as pixels:
        began = time.perf_counter()
        desktop.launch("xdotool", *map(str, xdotool))
        while pixels[at : at + 3] != bytes(reversed(colour)) and time.perf_counter() < began + 5:
            time.sleep(0.0005)
        return (time.perf_counter() - began) * 1000


def desk_page(cere: Profile, desktop: XDesktop, _ollama: ScriptedOllama) -> None:
    with contextlib.closing(Services(cere)) as services:
        install_applications(services)
        services.start_bus()
        services.start_sound()
        services.start_sway()
        cere.env["QT_QPA_PLATFORM"] = "xcb"
        ui = Controls(cere, desktop)
        cere.ok("show")
        button = ui.point("page:desktop")
        desktop.click(button)
        tile = ui.find("Abacus")["area"]
        icon = tile["x"] + 20, tile["y"] + tile["height"] // 2

        first, again, filtered = [], [], []
        for _ in range(4):
            cere.ok("quit")
            cere.ok("show")
            ui.hover("page:desktop")
            time.sleep(0.5)
            first.append(time_to_colour(desktop, icon, FIRST, "click", "--delay", 0, 1))
            desktop.click(button)
            again.append(time_to_colour(desktop, icon, FIRST, "click", "--delay", 0, 1))
            filtered.append(time_to_colour(desktop, icon, FOUND, "key", "--delay", 0, "q"))
            filtered.append(time_to_colour(desktop, icon, FIRST, "key", "--delay", 0, "BackSpace"))
        baseline = f"xdotool alone: {elapsed_ms(lambda: desktop.xdotool('getmouselocation')):.0f} ms"
        for what, times in (("first opening", first), ("later openings", again), ("a key in its search", filtered)):
            report(f"Desktop page, 1,000 apps: {what}", f"{statistics.median(times):.0f} ms", "100 ms", baseline)

        desktop.click(button)
        cere.ok("timer", "start", "1h")
        broker = cere.broker_pid()
        wait_for(lambda: not children_of(broker))
        time.sleep(1)
        before = scheduling(broker)[1]
        services.open_window("Another")
        services.run("wpctl", "set-volume", "@DEFAULT_AUDIO_SINK@", "0.3")
        services.start_player("Song", playing=True)
        time.sleep(2)
        report("Broker wake-ups once it is closed, on a busy desktop", str(scheduling(broker)[1] - before), "0")
