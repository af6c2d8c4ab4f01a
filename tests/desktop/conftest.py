import contextlib
import tempfile
from pathlib import Path

import pytest

from harness.controls import Controls
from harness.xdesktop import XDesktop


@pytest.fixture
def x11(cere):
    with tempfile.TemporaryDirectory() as folder, contextlib.closing(XDesktop(Path(folder))) as desktop:
        cere.env |= desktop.address
        yield desktop
        cere.run("quit")


@pytest.fixture
def ui(cere, x11):
    return Controls(cere, x11)
