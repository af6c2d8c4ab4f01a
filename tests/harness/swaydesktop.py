"""A private, headless sway."""

import json
from pathlib import Path
from typing import Any

from .anydesktop import Point
from .profile import wait_for
from .waylanddesktop import WaylandDesktop


class SwayDesktop(WaylandDesktop):
    def __init__(self, folder: Path, size: Point = (1440, 900)) -> None:
        super().__init__(folder, size)
        config = folder / "sway.conf"
        output = f"output HEADLESS-1 resolution {size[0]}x{size[1]} position 0 0"
        config.write_text(f"xwayland disable\ninput * repeat_rate 0\n{output}\n")
        self.address = {"XDG_RUNTIME_DIR": str(folder), "SWAYSOCK": str(folder / "sway.sock")}
        headless = {"WLR_BACKENDS": "headless", "WLR_RENDERER": "pixman", "WLR_LIBINPUT_NO_DEVICES": "1"}
        self.launch("sway", "-c", str(config), env=self.env | self.address | headless)
        wait_for(lambda: b"HEADLESS-1" in self.run("swaymsg", "-t", "get_outputs"))
        self.plug_in_devices()

    def query(self, what: str) -> Any:
        return json.loads(self.run("swaymsg", "-t", f"get_{what}"))

    def arrange(self, *outputs: str) -> None:
        """Gives each output its line of sway's configuration, and adds those that are missing."""
        for _ in outputs[len(self.query("outputs")) :]:
            self.run("swaymsg", "create_output")
        for output, line in zip(self.query("outputs"), outputs, strict=True):
            self.run("swaymsg", "--", f"output {output['name']} {line}")
        areas = [output["rect"] for output in self.query("outputs")]
        self.size = max(area["x"] + area["width"] for area in areas), max(area["y"] + area["height"] for area in areas)
