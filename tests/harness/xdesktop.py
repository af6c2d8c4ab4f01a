"""A private X server with a window manager and a compositor."""

import os
import struct
from pathlib import Path

from PIL import Image

from .anydesktop import LEFT, Desktop, Point
from .profile import wait_for


class XDesktop(Desktop):
    def __init__(self, folder: Path, size: Point = (1440, 900)) -> None:
        super().__init__(folder, size)
        self.framebuffer = folder / "Xvfb_screen0"
        reading, writing = os.pipe()
        no_key_repeat = "-r"  # A busy machine would hold a key down for long enough.
        screen = ["-screen", "0", f"{size[0]}x{size[1]}x24", "-fbdir", str(folder), "-nocursor"]
        self.launch(
            "Xvfb",
            "-displayfd",
            str(writing),
            "-nolisten",
            "tcp",
            "-noreset",
            no_key_repeat,
            *screen,
            pass_fds=[writing],
        )
        os.close(writing)
        with os.fdopen(reading) as number:
            self.address["DISPLAY"] = f":{number.readline().strip()}"
        ready = folder / "manager-ready"
        self.launch("openbox", "--startup", f"touch {ready}")
        wait_for(ready.exists)
        self.launch("xcompmgr", "-n")

    def xdotool(self, *arguments: object) -> str:
        return self.run("xdotool", *arguments).decode().strip()

    def move(self, point: Point) -> None:
        self.xdotool("mousemove", *point)

    def button(self, button: int, *, down: bool) -> None:
        self.xdotool("mousedown" if down else "mouseup", button)
        if not down:
            self.await_clicks()

    def click(self, point: Point, button: int = LEFT) -> None:
        self.move(point)
        self.xdotool("mousedown", button, "mouseup", button)  # Apart, they could become a long press.
        self.await_clicks()

    def await_clicks(self) -> None:
        """Keys would overtake a click that the window manager has yet to pass on. Until then, the pointer is stuck."""
        step = 1 if self.xdotool("getmouselocation").startswith("x:0 ") else -1
        self.xdotool("mousemove_relative", "--sync", "--", step, 0, "mousemove_relative", "--", -step, 0)

    def type(self, text: str) -> None:
        self.xdotool("type", "--", text.replace("\n", "\r"))

    def press(self, *keys: str) -> None:
        self.xdotool("key", *keys)

    def clipboard(self) -> str:
        return self.run("xclip", "-selection", "clipboard", "-o").decode()

    def focused_title(self) -> str:
        return self.xdotool("getwindowfocus", "getwindowname")

    def pixel_offset(self, point: Point) -> int:
        """Where a pixel lies in the framebuffer's file, which is an XWD image."""
        with self.framebuffer.open("rb") as file:
            header = struct.unpack(">25I", file.read(100))
        header_size, line_size, colours = header[0], header[12], header[19]
        return int(header_size + colours * 12 + point[1] * line_size + point[0] * 4)

    def screenshot(self) -> Image.Image:
        return Image.frombytes(
            "RGB", self.size, self.framebuffer.read_bytes()[self.pixel_offset((0, 0)) :], "raw", "BGRX"
        )
