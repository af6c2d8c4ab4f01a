import contextlib
import tempfile
from pathlib import Path

import pytest

from harness.profile import Profile
from harness.scripted_apis import APIS
from harness.scripted_ollama import ScriptedOllama


@pytest.fixture
def cere():
    # Not pytest's own folder, whose path can be too long for a socket.
    with tempfile.TemporaryDirectory(prefix="cere-") as folder, contextlib.closing(Profile(Path(folder))) as profile:
        yield profile
        log = profile.runtime / "interface.log"
        complaints = log.read_text() if log.exists() else ""
    assert ".qml" not in complaints
    assert "QQml" not in complaints


@pytest.fixture
def ollama(cere):
    with contextlib.closing(ScriptedOllama()) as server:
        cere.env["CERE_OLLAMA_HOST"] = server.url
        yield server


@pytest.fixture(params=["codex", "claude"])
def agent(request, cere):
    """The id of a provider whose program is a scripted stand-in."""
    cere.install_standin(request.param)
    return request.param


@pytest.fixture(params=list(APIS))
def api(request):
    """A scripted API that Cere has not been told of."""
    with contextlib.closing(APIS[request.param]()) as server:
        yield server
