"""What a private desktop offers a test, whatever its window system."""

import os
import subprocess
from abc import ABC, abstractmethod
from pathlib import Path
from typing import Any

from PIL import Image

from .profile import BIN, wait_for

Point = tuple[int, int]
TARGET_COLOUR = (255, 0, 255)
LEFT, RIGHT = 1, 3


def middle_of(area: Any) -> Point:
    return area["x"] + area["width"] // 2, area["y"] + area["height"] // 2


class Desktop(ABC):
    def __init__(self, folder: Path, size: Point) -> None:
        self.folder, self.size = folder, size
        self.processes: list[subprocess.Popen[bytes]] = []
        self.env = {"PATH": os.environ["PATH"], "HOME": str(folder), "LANG": "C.UTF-8"}
        # The variables by which a program finds this desktop.
        self.address: dict[str, str] = {}

    @abstractmethod
    def move(self, point: Point) -> None: ...
    @abstractmethod
    def button(self, button: int, *, down: bool) -> None: ...
    @abstractmethod
    def type(self, text: str) -> None: ...
    @abstractmethod
    def screenshot(self) -> Image.Image: ...

    def launch(self, *command: str, **options: Any) -> "subprocess.Popen[bytes]":
        quiet: dict[str, Any] = {
            "env": self.env | self.address,
            "stdout": subprocess.DEVNULL,
            "stderr": subprocess.DEVNULL,
        }
        self.processes.append(subprocess.Popen(command, **quiet | options))
        return self.processes[-1]

    def run(self, *command: object) -> bytes:
        return subprocess.run(
            [*map(str, command)], env=self.env | self.address, capture_output=True, check=False
        ).stdout

    def click(self, point: Point, button: int = LEFT) -> None:
        self.move(point)
        self.button(button, down=True)
        self.button(button, down=False)

    def carry(self, start: Point, travel: Point) -> None:
        """Presses and drags, and does not let go."""
        self.move(start)
        self.button(LEFT, down=True)
        for step in range(1, 11):
            self.move((start[0] + travel[0] * step // 10, start[1] + travel[1] * step // 10))

    def open_target(self) -> Path:
        """Covers the screen with a window that logs its clicks and keys, and gives that log."""
        log = self.folder / "target.log"
        with log.open("wb") as output:
            self.target = self.launch(str(BIN.parent / "tests/click_target"), stdout=output)
        wait_for(lambda: self.shows_target((100, 10)))
        return log

    def close_target(self) -> None:
        self.target.terminate()

    def colour_at(self, point: Point) -> Any:
        """Black beyond the screen, where a window is until it has heard that its output shrank."""
        return self.screenshot().crop((*point, point[0] + 1, point[1] + 1)).getpixel((0, 0))

    def shows_target(self, point: Point) -> bool:
        # Just above and left of the point, where no cursor is drawn.
        return bool(self.colour_at((point[0] - 5, point[1] - 5)) == TARGET_COLOUR)

    def close(self) -> None:
        for process in reversed(self.processes):
            process.terminate()
            process.wait()
