import contextlib
import os
import shutil
import tempfile
from pathlib import Path

import pytest

from harness.hyprlanddesktop import HyprlandDesktop
from harness.profile import wait_for


@pytest.fixture
def dialect():
    """A test chooses others with `@pytest.mark.parametrize("dialect", ["lua", "hyprlang"])`."""
    return "lua"


@pytest.fixture
def hyprland(cere, dialect, request):
    """What it last showed is kept in build/hyprland, with its log and Cere's."""
    kept = Path(os.environ["CERE_TEST_RESULTS"]) / request.node.name
    # A short name, since Hyprland's sockets lie deep within it.
    with tempfile.TemporaryDirectory(prefix="h") as folder:
        try:
            with contextlib.closing(HyprlandDesktop(Path(folder), dialect)) as desktop:
                cere.env |= desktop.address
                del cere.env["QT_QPA_PLATFORM"]
                # Under emulation the broker can take longer to start than `cere` waits.
                wait_for(lambda: cere.run("status").returncode == 0)
                yield desktop
                desktop.screenshot().save(f"{kept}.png")
                cere.run("quit")
        finally:
            for log in [*Path(folder).glob("*.log"), *cere.runtime.glob("*.log")]:
                shutil.copy(log, f"{kept}-{log.name}")
