import pytest

from harness.realagents import offline_agents


@pytest.fixture
def model(cere):
    with offline_agents(cere) as server:
        yield server


@pytest.fixture(params=["codex", "claude"])
def real(request, model):
    return request.param
