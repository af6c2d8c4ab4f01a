"""Photographs every view of the chat in the demo's profile, narrow and wide, at scale 1 and 2.

python3 -m harness.gallery FOLDER [SCALE...]
"""

import contextlib
import sys
import tempfile
import time
from pathlib import Path

from PIL import Image

from .anydesktop import RIGHT
from .controls import Controls
from .demo import QUESTION, demo_profile
from .profile import Profile
from .xdesktop import XDesktop

TOUR = """## What a reply can hold

Text is **bold**, *italic*, ~~struck~~ or `code`. Links lead to [the web](https://example.test/manual) or to \
[a file](lantern/retry.py:2), and `<b>HTML</b>` stays text. 🙂

1. Measure first
   - on small inputs
   - and on large ones
2. Then change one thing

- [x] Find the cause
- [ ] Ship the fix

> A quotation, with `code` in it.

שלום! טקסט מימין לשמאל מיושר לימין.

```diff
-return wait * (1 + random() / 4)
+return min(wait * (1 + random() / 4), LIMIT)
```

| Scheduler | First wait | Growth | Longest wait | Jitter | Gives up after |
| --- | ---: | --- | ---: | --- | --- |
| Exponential | 1 s | Doubles | 60 s | A quarter | Ten attempts |
| Linear | 5 s | Five more | 30 s | None | Never |

![A chart of the waits](https://example.test/chart.png)"""


class Photographer:
    def __init__(self, profile: Profile, desktop: XDesktop, scale: int, target: Path) -> None:
        self.profile, self.desktop, self.scale, self.target = profile, desktop, scale, target
        self.ui = Controls(profile, desktop, scale)
        self.window = "panel"

    def take(self, name: str, *, pointing: bool = False) -> None:
        if not pointing:
            self.desktop.move((0, 0))
        time.sleep(0.5)
        area = self.profile.interface()[self.window]
        corners = (area["x"], area["y"], area["x"] + area["width"], area["y"] + area["height"])
        left, top, right, bottom = (each * self.scale for each in corners)
        self.desktop.screenshot().crop((left, top, right, bottom)).save(
            self.target / f"{name}-{self.window}-{self.scale}x.png"
        )

    def show(self, conversation: str) -> None:
        (self.ui.open_panel if self.window == "panel" else self.ui.open_workspace)(conversation)

    def go(self, page: str) -> None:
        self.ui.click(*(("pages", f"menu:{page}") if self.window == "panel" else (f"page:{page}",)))

    def watch(self, working: str) -> None:
        ui = self.ui
        self.show(working)
        self.take("approval")
        ui.click("activity", "rg -n backoff lantern/")
        self.take("activity")
        ui.click("activity")

    def browse(self, reading: str) -> None:
        ui, desktop = self.ui, self.desktop
        self.show(reading)
        self.take("reply-end")
        desktop.press(*["Prior"] * 4)
        ui.hover("What a reply can hold")
        self.take("reply-start", pointing=True)
        ui.click("What a reply can hold", button=RIGHT)
        self.take("message-menu")
        ui.click("menu:link:lantern/retry.py:2")
        self.take("file")
        ui.click("closeSheet", "attach")
        self.take("picker")
        ui.click("closeSheet", "more", "menu:context")
        self.take("context")
        ui.click("closeSheet", "title", "menu:delete")
        self.take("delete")
        ui.click("cancel")
        desktop.press("ctrl+k")
        self.take("palette")
        desktop.type("wait")
        self.take("search")
        desktop.press("Escape", "Escape")
        if self.window == "panel":
            ui.click("list")
            self.take("list")
        for page in ("inbox", "bookmarks", "settings"):
            self.go(page)
            self.take(page)
        ui.click("new")
        self.take("new")


def furnish(profile: Profile) -> str:
    """Gives the demo a few days' worth of conversations, and the id of one with every kind of block."""
    (profile.project / "lantern").mkdir()
    source = profile.project / "lantern/retry.py"
    source.write_text(
        "def backoff(attempt, base=1.0):\n    wait = min(base * 2**attempt, LIMIT)  # seconds\n    return wait\n"
    )
    Image.radial_gradient("L").convert("RGB").save(profile.project / "waits.png")
    for title in ("Explain cgroups v2 in a page", "Names for a logging library", "Release notes for 2.4"):
        profile.settle(last := profile.begin("ollama", title))
    profile.ok("organise", last, "--pin", "--read")
    profile.script("tour", {"say": TOUR})
    reading = profile.json("ask", "--provider", "codex", "--trust", "--attach", str(source), "Show me [[tour]]")
    conversation = str(reading["conversation"])
    profile.ok("organise", conversation, "--title", "A tour of Markdown (scripted)")
    reply = profile.json("transcript", conversation)[-1]["id"]
    profile.rpc("bookmark.set", conversation=conversation, message=reply, bookmarked=True)
    profile.rpc("draft.set", conversation=conversation, text="Does this chart agree?")
    profile.rpc("draft.attach", conversation=conversation, file=str(profile.project / "waits.png"))
    return conversation


def photograph(target: Path, scale: int) -> None:
    with (
        demo_profile() as profile,
        tempfile.TemporaryDirectory() as folder,
        contextlib.closing(XDesktop(Path(folder), (1600 * scale, 900 * scale))) as desktop,
    ):
        profile.env |= {**desktop.address, "QT_SCALE_FACTOR": str(scale)}
        profile.ok("config", "set", "pet.quiet", "on")
        reading = furnish(profile)
        photographer = Photographer(profile, desktop, scale, target)
        for photographer.window in ("panel", "workspace"):
            working = profile.begin("claude", QUESTION)
            profile.next_approval()
            profile.rpc("queue.add", conversation=working, text="Then add a test for the limit")
            photographer.watch(working)
            profile.ok("stop", working)
            photographer.browse(reading)


def main() -> None:
    target = Path(sys.argv[1])
    target.mkdir(parents=True, exist_ok=True)
    for scale in map(int, sys.argv[2:] or "12"):
        photograph(target, scale)
    print(f"The pictures are in {target}.")


if __name__ == "__main__":
    main()
