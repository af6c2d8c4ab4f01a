"""A private, headless sway with a mouse and a keyboard."""

import io
import subprocess
from pathlib import Path

from PIL import Image

from .anydesktop import LEFT, Desktop, Point
from .profile import BIN, wait_for

BTN_LEFT, BTN_RIGHT = 0x110, 0x111


class SwayDesktop(Desktop):
    def __init__(self, folder: Path, size: Point = (1440, 900)) -> None:
        super().__init__(folder, size)
        config = folder / "sway.conf"
        config.write_text(f"xwayland disable\noutput HEADLESS-1 resolution {size[0]}x{size[1]} position 0 0\n")
        self.address = {"XDG_RUNTIME_DIR": str(folder), "SWAYSOCK": str(folder / "sway.sock")}
        headless = {"WLR_BACKENDS": "headless", "WLR_RENDERER": "pixman", "WLR_LIBINPUT_NO_DEVICES": "1"}
        self.launch("sway", "-c", str(config), env=self.env | self.address | headless)
        wait_for(lambda: b"HEADLESS-1" in self.run("swaymsg", "-t", "get_outputs"))
        self.address |= {"WAYLAND_DISPLAY": "wayland-1", "QT_QPA_PLATFORM": "wayland"}
        # The seat has a keyboard and a pointer only while some client keeps one alive.
        self.launch("wtype", "-s", "600000")
        self.mouse = self.launch(
            str(BIN.parent / "tests/virtual_pointer"), stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0
        )
        self.move((0, 0))

    def tell_mouse(self, command: str) -> None:
        assert self.mouse.stdin
        assert self.mouse.stdout
        self.mouse.stdin.write(f"{command}\n".encode())
        self.mouse.stdout.readline()

    def move(self, point: Point) -> None:
        self.tell_mouse(f"move {point[0]} {point[1]} {self.size[0]} {self.size[1]}")

    def button(self, button: int, *, down: bool) -> None:
        self.tell_mouse(f"{'press' if down else 'release'} {BTN_LEFT if button == LEFT else BTN_RIGHT}")

    def type(self, text: str) -> None:
        self.run("wtype", "-s", 100, "-d", 10, "--", text)

    def screenshot(self) -> Image.Image:
        return Image.open(io.BytesIO(self.run("grim", "-t", "ppm", "-s", 1, "-")))
