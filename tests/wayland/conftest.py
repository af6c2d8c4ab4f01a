import contextlib
import tempfile
from pathlib import Path

import pytest

from harness.swaydesktop import SwayDesktop


@pytest.fixture
def sway(cere):
    with tempfile.TemporaryDirectory() as folder, contextlib.closing(SwayDesktop(Path(folder))) as desktop:
        cere.env |= desktop.address
        del cere.env["QT_QPA_PLATFORM"]
        yield desktop
        cere.run("quit")
