"""Opens each page of the workspace and each view of the phone's app, and times it."""

import contextlib
import mmap
import statistics
import time
from collections import defaultdict

from harness.browser import Browser
from harness.controls import Controls
from harness.phones import Gateway
from harness.profile import Profile
from harness.xdesktop import XDesktop

PAGES = "settings", "overview", "desktop", "project", "tools", "permissions", "import", "inbox", "bookmarks", "memory"
# Previews of her never stop moving, so they are not watched. Nor is the fading of the button that was pressed.
ANIMATIONS = "avatarPreview", "motionPreview"
# Gives the time of the page's last change, or of its first frame after that, once it has been still for a while.
OPEN_VIEW = """const [act, done] = [new Function(arguments[0]), arguments[1]], began = performance.now();
    let drawn = began;
    const stamp = () => requestAnimationFrame(() => setTimeout(() => drawn = performance.now()));
    const observer = new MutationObserver(stamp);
    observer.observe(document.body, {childList: true, subtree: true, characterData: true});
    act();
    setTimeout(() => { observer.disconnect(); done(drawn - began); }, 500);"""
SEARCH = "const box = document.querySelector('[type=search]'); box.value = 'ba'; box.oninput()"


def opening_ms(ui: Controls, desktop: XDesktop, name: str, left: int) -> float:
    """From starting xdotool's click until the page's top half, right of `left`, has changed for the last time."""
    ui.hover(name)
    lines, width = range(100, 450, 6), 700
    offsets = [desktop.pixel_offset((left, y)) for y in lines]
    time.sleep(0.3)
    frames: list[tuple[float, list[bytes]]] = []
    with desktop.framebuffer.open("rb") as file, mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ) as pixels:
        began = time.perf_counter()
        desktop.launch("xdotool", "click", "--delay", "0", "1")
        while (now := time.perf_counter()) < began + 0.4:  # Before a caret first blinks.
            frames.append((now - began, [pixels[at : at + 4 * width] for at in offsets]))
            time.sleep(0.002)

    moving = [control["area"] for control in ui.all() if control["name"] in (*ANIMATIONS, name)]

    def still_part(rows: list[bytes]) -> list[bytes]:
        for area in moving:
            start, end = (4 * max(0, x - left) for x in (area["x"], area["x"] + area["width"]))
            within = range(area["y"], area["y"] + area["height"])
            rows = [row[:start] + row[end:] if y in within else row for y, row in zip(lines, rows, strict=True)]
        return rows

    last = still_part(frames[-1][1])
    differing = [index for index, (_, rows) in enumerate(frames) if still_part(rows) != last]
    if not differing:
        raise RuntimeError(f"{name} changed nothing")
    return frames[differing[-1] + 1][0] * 1000


def time_pages(cere: Profile, desktop: XDesktop) -> dict[str, float]:
    """Each at its first opening, as the median of three starts."""
    ui, times = Controls(cere, desktop), defaultdict(list)
    cere.ok("ask", "--provider", "ollama", "hello")

    def open_view(name: str, beside: str = "page:settings") -> None:
        area = ui.find(beside)["area"]
        times[name].append(opening_ms(ui, desktop, name, area["x"] + area["width"] + 20))

    def parts(prefix: str) -> list[str]:
        return [control["name"] for control in ui.all() if control["name"].startswith(prefix)]

    for _ in range(3):
        cere.ok("quit")
        ui.open_workspace()
        for page in PAGES:
            open_view(f"page:{page}")
            for category in parts("category:")[1:]:
                open_view(category, beside=category)
            for tab in parts("memory:")[1:]:
                open_view(tab)
        for name in ("hello", "new", "search"):
            open_view(name)
    return {name: statistics.median(each) for name, each in times.items()}


def time_phone_views(cere: Profile) -> dict[str, float]:
    """In Chromium, from the tap until the frame after the view's last change."""
    chat = cere.rpc("conversation.create", provider="ollama", project="")["id"]
    cere.ok("ask", "--in", chat, "hello")
    longest = cere.json("list")[-1]["id"]
    views = {
        "chats": "location.hash = 'chats'",
        "search": SEARCH,
        "a conversation": f"location.hash = 'chat/{longest}'",
        "new": "location.hash = 'new'",
        "desktop": "location.hash = 'desktop'",
        "access": "location.hash = 'access'",
        "overview": "location.hash = ''",
    }
    times = defaultdict(list)
    with contextlib.closing(Browser(Gateway(cere), cere.root / "browser")) as browser:
        browser.pair("send", "desktop.control", "--no-project")
        for _ in range(5):
            for name, script in views.items():
                times[f"Phone: {name}"].append(browser.driver.execute_async_script(OPEN_VIEW, script))
    return {name: statistics.median(each) for name, each in times.items()}
