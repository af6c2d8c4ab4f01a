"""Finds the interface's controls by name, so that a test does not depend on the layout."""

import contextlib
import time
from typing import Any

from .anydesktop import LEFT, Desktop, middle_of
from .profile import Profile, wait_for

WHEEL_DOWN = 5


class Controls:
    """A name is an `objectName`, or what a screen reader would say."""

    def __init__(self, profile: Profile, desktop: Desktop, scale: int = 1) -> None:
        self.profile, self.desktop, self.scale = profile, desktop, scale

    def await_window(self, title: str) -> None:
        wait_for(lambda: self.profile.interface()["connected"])
        wait_for(lambda: self.desktop.run("xdotool", "getwindowfocus", "getwindowname").decode().strip() == title)
        wait_for(lambda: any(each["focused"] and each["window"] == title for each in self.all()))
        self.await_checks()

    def await_focus(self, name: str) -> None:
        wait_for(lambda: any(control["focused"] for control in self.named(name)))

    def await_checks(self) -> None:
        """The providers' rows, and all below them, move until each has been checked."""
        wait_for(lambda: not self.shows("Checking…"))

    def open_workspace(self, *conversation: str) -> None:
        self.profile.ok("show", *conversation)
        self.await_window("Cere")

    def open_panel(self, conversation: str = "") -> None:
        """It closes the workspace, through which a conversation is chosen."""
        if conversation:
            self.open_workspace(conversation)
            self.desktop.run("xdotool", "key", "ctrl+w")
            wait_for(lambda: "workspace" not in self.profile.interface())
        self.profile.ok("toggle")
        self.await_window("Cere panel")

    def draft(self, conversation: str = "") -> str:
        return str(self.profile.rpc("draft.get", conversation=conversation)["text"])

    def all(self) -> list[Any]:
        with contextlib.closing(self.profile.connect("interface")) as connection:
            return list(connection.call("interface.controls"))

    def named(self, name: str) -> list[Any]:
        return [control for control in self.all() if name in (control["name"], control["label"])]

    def shows(self, text: str) -> bool:
        return any(text in control["label"] for control in self.all())

    def find(self, name: str) -> Any:
        """Waits until one is enabled and has stopped moving. Of several, it gives the last that takes focus."""

        def settled() -> Any:
            before = self.named(name)
            time.sleep(0.05)
            found = [control for control in self.named(name) if control["enabled"] and control in before]
            return sorted(found, key=lambda control: bool(control["takesFocus"]))[-1] if found else None

        try:
            return wait_for(settled)
        except TimeoutError:
            seen = [control["name"] or control["label"][:40] for control in self.all()]
            raise TimeoutError(f"no {name!r} among {seen}") from None

    def point(self, name: str) -> tuple[int, int]:
        x, y = middle_of(self.find(name)["area"])
        return x * self.scale, y * self.scale

    def scroll_to(self, name: str, within: str = "settingsPage") -> None:
        """Turns the wheel at the edge of `within` until the control is well in view."""
        area = self.find(within)["area"]
        edge = ((area["x"] + 4) * self.scale, (area["y"] + 40) * self.scale)

        def is_reached() -> bool:
            shown = bool(self.named(name))
            self.desktop.click(edge, WHEEL_DOWN)
            time.sleep(0.2)
            return shown

        wait_for(is_reached)

    def scroll_down(self, notches: int) -> None:
        """Turns the wheel where the pointer is."""
        self.desktop.run("xdotool", "click", "--repeat", notches, "--delay", 20, WHEEL_DOWN)

    def type(self, text: str) -> None:
        """Also lets the interface take the keys, which a command could otherwise overtake."""
        self.desktop.type(text)
        self.find("new")

    def choose_provider(self, provider: str) -> None:
        self.find(provider)
        self.await_checks()
        self.click(provider)

    def hover(self, name: str) -> None:
        self.desktop.move(self.point(name))

    def click(self, *names: str, button: int = LEFT) -> None:
        for name in names:
            self.desktop.click(self.point(name), button)
