"""A private Hyprland. It needs the graphics device of the virtual machine of `./dev test hyprland`."""

import json
import socket
from pathlib import Path
from typing import Any

from .profile import wait_for
from .waylanddesktop import WaylandDesktop

CONFIGURATIONS = {
    "hyprlang": (
        "hyprland.conf",
        """
        monitor = , 1280x720, auto, 1
        animations:enabled = false
        decoration:blur:enabled = false
        decoration:shadow:enabled = false
        ecosystem:no_update_news = true
        misc:disable_hyprland_logo = true
        misc:disable_splash_rendering = true
        misc:disable_watchdog_warning = true
        misc:disable_hyprland_guiutils_check = true
        misc:enable_anr_dialog = false
        input:repeat_delay = 2000
        input:repeat_rate = 0
        xwayland:enabled = false
        """,
    ),
    "lua": (
        "hyprland.lua",
        """
        hl.monitor({ output = "", mode = "1280x720", position = "auto", scale = 1 })
        hl.config({
            animations = { enabled = false },
            decoration = { blur = { enabled = false }, shadow = { enabled = false } },
            ecosystem = { no_update_news = true },
            input = { repeat_delay = 2000, repeat_rate = 0 },
            misc = {
                disable_hyprland_logo = true,
                disable_splash_rendering = true,
                disable_watchdog_warning = true,
                disable_hyprland_guiutils_check = true,
                enable_anr_dialog = false,
            },
            xwayland = { enabled = false },
        })
        """,
    ),
}


class HyprlandDesktop(WaylandDesktop):
    def __init__(self, folder: Path, dialect: str) -> None:
        super().__init__(folder, (1280, 720))
        self.dialect = dialect
        name, configuration = CONFIGURATIONS[dialect]
        (folder / name).write_text(configuration)
        self.address = {"XDG_RUNTIME_DIR": str(folder)}
        with (folder / "hyprland.log").open("wb") as log:
            self.compositor = self.launch("Hyprland", "-c", str(folder / name), stdout=log, stderr=log)
        self.socket = wait_for(lambda: next(folder.glob("hypr/*/.socket.sock"), None))
        self.address["HYPRLAND_INSTANCE_SIGNATURE"] = self.socket.parent.name
        wait_for(lambda: (folder / "wayland-1").exists() and self.query("monitors"))
        self.plug_in_devices()

    def request(self, text: str) -> str:
        with socket.socket(socket.AF_UNIX) as connection:
            connection.connect(str(self.socket))
            connection.sendall(text.encode())
            with connection.makefile() as reply:
                return reply.read()

    def query(self, what: str) -> Any:
        return json.loads(self.request(f"j/{what}"))

    def close(self) -> None:
        self.compositor.kill()  # Its own way out can hang.
        super().close()
