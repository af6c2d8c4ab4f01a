import contextlib
import signal
import tempfile
import threading
from pathlib import Path

import pytest

from harness.deskservices import Services
from harness.phones import Gateway
from harness.profile import Profile
from harness.scripted_apis import APIS
from harness.scripted_ollama import ScriptedOllama
from harness.scripted_web import ScriptedWeb

# A shell's background job ignores this signal, and so would every program that a test interrupts.
if threading.current_thread() is threading.main_thread():  # A worker may not be, and inherits this.
    signal.signal(signal.SIGINT, signal.default_int_handler)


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


@pytest.fixture
def web(cere):
    """Scripted search engines and pages, which Cere may use. It starts the broker, so name it last."""
    with contextlib.closing(ScriptedWeb()) as server:
        cere.env["CERE_SEARCH_MIRROR"] = server.url
        cere.ok("config", "set", "web.enabled", "on")
        cere.ok("config", "set", "web.localSites", f'["{server.url}"]')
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


@pytest.fixture(params=["ollama", *APIS])
def server(request, cere):
    """Each model provider's scripted server, with Cere connected to it."""
    if request.param == "ollama":
        yield request.getfixturevalue("ollama")
        return
    with contextlib.closing(APIS[request.param]()) as api:
        api.connect(cere)
        yield api


@pytest.fixture
def services(cere):
    with contextlib.closing(Services(cere)) as started:
        yield started


@pytest.fixture
def gateway(cere):
    """It starts the broker, so name it last."""
    return Gateway(cere)
