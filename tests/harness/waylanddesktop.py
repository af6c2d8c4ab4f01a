"""What the private wlroots-style desktops share: a virtual mouse and keyboard, and screenshots."""

import io
import subprocess

from PIL import Image

from .anydesktop import LEFT, Desktop, Point
from .profile import BIN

BTN_LEFT, BTN_RIGHT = 0x110, 0x111


class WaylandDesktop(Desktop):
    """`size` is that of all outputs together, in logical pixels."""

    def plug_in_devices(self) -> None:
        self.address |= {"WAYLAND_DISPLAY": "wayland-1", "QT_QPA_PLATFORM": "wayland"}
        # The seat has a keyboard and a pointer only while some client keeps one alive.
        self.launch("wtype", "-s", "3600000")
        self.mouse = self.launch(
            str(BIN.parent / "tests/virtual_pointer"), stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0
        )
        self.move((0, 0))

    def tell_mouse(self, *commands: str) -> None:
        assert self.mouse.stdin
        assert self.mouse.stdout
        self.mouse.stdin.write("".join(f"{command}\n" for command in commands).encode())
        for _ in commands:
            self.mouse.stdout.readline()

    def moving_to(self, point: Point) -> str:
        return f"move {point[0]} {point[1]} {self.size[0]} {self.size[1]}"

    def move(self, point: Point) -> None:
        self.tell_mouse(self.moving_to(point))

    def button(self, button: int, *, down: bool) -> None:
        self.tell_mouse(f"{'press' if down else 'release'} {BTN_LEFT if button == LEFT else BTN_RIGHT}")

    def flick(self, end: Point) -> None:
        """Presses, and is at `end` before any program can answer."""
        self.tell_mouse(f"press {BTN_LEFT}", self.moving_to(end))

    def type(self, text: str) -> None:
        self.run("wtype", "-s", 100, "-d", 10, "--", text)

    def screenshot(self) -> Image.Image:
        return Image.open(io.BytesIO(self.run("grim", "-t", "ppm", "-s", 1, "-")))
