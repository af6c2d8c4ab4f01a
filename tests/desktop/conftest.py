import contextlib
import tempfile
from pathlib import Path

import pytest

from harness.xdesktop import XDesktop


@pytest.fixture
def x11(cere):
    with tempfile.TemporaryDirectory() as folder, contextlib.closing(XDesktop(Path(folder))) as desktop:
        cere.env |= desktop.address
        yield desktop
        cere.run("quit")
