"""What must hold of windows and captures on every compositor."""

import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Any

from PIL import Image

from .profile import Profile, wait_for

ODD_TITLE = 'notes"; exit; $HOME ]]) é漢字 <b>'
ODD_WORKSPACE = "mail; exit ' ]] é"
Opener = Callable[[str], "subprocess.Popen[bytes]"]


def window_titled(cere: Profile, title: str) -> Any:
    return next((window for window in cere.rpc("window.list")["windows"] if window["title"] == title), None)


def check_window_controls(cere: Profile, open_window: Opener, shown_workspace: Callable[[], str]) -> None:
    """`shown_workspace` asks the compositor itself."""
    odd = open_window(ODD_TITLE)
    first = wait_for(lambda: window_titled(cere, ODD_TITLE))["id"]
    open_window("Second")
    wait_for(lambda: (window_titled(cere, "Second") or {}).get("focused"))

    cere.ok("window", "focus", first)
    assert window_titled(cere, ODD_TITLE)["focused"]
    cere.ok("window", "move", first, "4")
    assert (window_titled(cere, ODD_TITLE)["workspace"], shown_workspace()) == ("4", "1")
    cere.ok("workspace", " 4 ")
    assert shown_workspace() == "4"
    cere.ok("window", "move", first, ODD_WORKSPACE)
    cere.ok("window", "focus", first)
    assert shown_workspace() == ODD_WORKSPACE

    odd.kill()
    wait_for(lambda: not window_titled(cere, ODD_TITLE))
    for action in (["focus", first], ["move", first, "2"]):
        refused = cere.run("window", *action)
        assert refused.returncode == 1
        assert "No open window" in refused.stderr
    assert window_titled(cere, "Second")["workspace"] == "1"


def check_plain_capture(cere: Profile, open_window: Opener, size: tuple[int, int]) -> None:
    open_window("Magenta")
    wait_for(lambda: window_titled(cere, "Magenta"))

    def shows_window() -> bool:
        path = Path(cere.ok("capture", "--plain").strip())
        assert (path.parent, path.stat().st_mode & 0o777) == (cere.state / "captures", 0o600)
        with Image.open(path) as picture:
            assert picture.size == size
            return bool(picture.convert("RGB").getpixel((size[0] // 3, size[1] // 3)) == (255, 0, 255))

    wait_for(shows_window)
    assert not list(cere.runtime.glob("capture-*"))
