import contextlib

import pytest

from harness.browser import Browser
from harness.realagents import offline_agents


@pytest.fixture
def model(cere):
    with offline_agents(cere) as server:
        yield server


@pytest.fixture
def phone(gateway, tmp_path):
    """It starts the broker, so name it last."""
    with contextlib.closing(Browser(gateway, tmp_path)) as browser:
        yield browser
        complaints = [each for each in browser.driver.get_log("browser") if each["level"] == "SEVERE"]
    assert [
        each for each in complaints if "WebSocket" not in each["message"] and "net::ERR" not in each["message"]
    ] == []
