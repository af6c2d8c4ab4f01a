import contextlib
import json
import os
import pty
import resource
import stat
import termios
from pathlib import Path

import pytest

from harness.profile import children_of, wait_for
from harness.scripted_apis import ScriptedOpenAi

VARIABLES = {
    "openai": ("OPENAI_BASE_URL", "OPENAI_API_KEY"),
    "anthropic": ("ANTHROPIC_BASE_URL", "ANTHROPIC_API_KEY"),
    "google": ("GOOGLE_GEMINI_BASE_URL", "GOOGLE_API_KEY"),
}


@pytest.fixture
def openai(cere):
    with contextlib.closing(ScriptedOpenAi()) as server:
        server.connect(cere)
        yield server


def save(cere, provider, key):
    return cere.run("key", "set", provider, piped=key.encode())


def saved(cere):
    return {name: entry["key"] for name, entry in json.loads((cere.state / "keys.json").read_text()).items()}


def test_a_key_is_in_one_private_file_even_when_a_server_quotes_it(cere, api):
    api.connect(cere)
    key = api.key
    with contextlib.closing(cere.connect()) as watcher:
        seen = [watcher.call("events.subscribe")]
        quoting = {"raw": b"data: " + json.dumps({"error": {"message": f"bad {key}"}}).encode() + b"\n\n"}
        for step in quoting, {"status": 403, "error": f"{'x' * 370} {key}"}:
            seen.append(cere.run("ask", "--provider", api.provider, api.script("a", step)).stderr)
            assert "[key]" in seen[-1]
        api.key = "another"
        seen.append(cere.run("ask", "--provider", api.provider, "hello").stderr)
        assert f"cere key set {api.provider}" in seen[-1]
        seen += [cere.json("providers", api.provider), watcher.call("events.subscribe"), watcher.backlog]
    assert seen[-3][0]["status"]["readiness"] == "signedOut"
    assert key[:12] not in json.dumps(seen)
    assert not any(key in request["path"] for request in api.requests)

    cere.ok("quit")
    holders = [path for path in cere.root.rglob("*") if path.is_file() and key[:12].encode() in path.read_bytes()]
    assert holders == [cere.state / "keys.json"]
    assert stat.S_IMODE(holders[0].stat().st_mode) == 0o600


def test_a_disk_that_refuses_the_write_leaves_the_keys_whole(cere, openai):
    save(cere, "openai", "sk-kept").check_returncode()
    resource.prlimit(cere.broker_pid(), resource.RLIMIT_FSIZE, (1, resource.RLIM_INFINITY))
    assert "as they were" in save(cere, "openai", "sk-lost").stderr
    resource.prlimit(cere.broker_pid(), resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY, resource.RLIM_INFINITY))
    assert saved(cere) == {"openai": "sk-kept"}


def test_a_key_works_as_people_paste_it(cere, openai):
    shapes = ["{}\r\n", "\ufeff {} ", '"{}"', "Bearer {}", "Authorization: Bearer {}", "export OPENAI_API_KEY='{}'\n"]
    for number, shape in enumerate([*shapes, "x-api-key: {}", "“{}\u200b”\u00a0"]):
        assert save(cere, " OpenAI", shape.format(f"sk-{number}_A.b==")).returncode == 0
        assert saved(cere) == {"openai": f"sk-{number}_A.b=="}
    before = saved(cere)
    for done, cause in [
        (save(cere, "openai", "\n"), "empty"),
        (save(cere, "openai", "sk-secret\nsecond line"), "one word"),
        (save(cere, "sk-secret", "sk-secret"), "anthropic, compatible, elevenlabs, google"),
        (save(cere, "compatible", "sk-secret"), "compatible.url"),
        (cere.run("key", "set", "openai", "sk-secret"), "standard input"),
        (cere.run("key", "remove", "google"), "No key is saved"),
    ]:
        assert done.returncode == 1
        assert cause in done.stderr
        assert "sk-secret" not in done.stderr
    assert saved(cere) == before
    assert openai.requests[-1]["headers"]["Authorization"] == f"Bearer {before['openai']}"


@pytest.mark.parametrize(("ending", "code"), [(b"\n", 0), (b"\x03", 1)])
def test_a_terminal_does_not_show_the_key_and_gets_its_echo_back(cere, openai, ending, code):
    ours, theirs = pty.openpty()
    with cere.start("key", "set", "openai", stdin=theirs) as typing:
        assert "not shown" in typing.stderr.readline()
        os.write(ours, b"sk-typed" + ending)
        typing.communicate()
    assert typing.returncode == code
    assert saved(cere) == {"openai": openai.key if code else "sk-typed"}
    assert termios.tcgetattr(theirs)[3] & termios.ECHO
    os.write(theirs, b"end")
    assert b"sk-typed" not in os.read(ours, 1000)
    os.close(ours)
    os.close(theirs)


def test_a_key_never_goes_to_another_origin(cere, api):
    api.connect(cere)
    old = cere.json("ask", "--provider", api.provider, "hello")["conversation"]
    with contextlib.closing(type(api)()) as other:
        other.key = "sk-for-the-other-origin"
        cere.ok("config", "set", f"{api.provider}.url", other.url)
        assert f"is for {api.url}" in cere.run("ask", "--provider", api.provider, "hello").stderr
        assert not other.requests
        assert cere.ok("ask", "--in", old, "still here") == "ok\n"

        other.connect(cere)
        api.requests.clear()
        assert "Start a new conversation" in cere.run("ask", "--in", old, "again").stderr
        assert not api.requests
        assert not other.chats()


@pytest.mark.parametrize("api", VARIABLES, indirect=True)
def test_the_environments_key_is_a_fallback_for_the_environments_address_alone(cere, api):
    address, variable = VARIABLES[api.provider]
    cere.env |= {address: api.url, variable: f"{api.key}\n"}
    question = "ask", "--provider", api.provider, "--model", "scripted", "hello"
    assert cere.ok(*question) == "ok\n"
    assert "valid key" in save(cere, api.provider, "sk-saved-and-wrong").stderr
    assert cere.run(*question).returncode == 1
    assert variable in cere.run("key", "remove", api.provider).stderr
    assert cere.ok(*question) == "ok\n"

    with contextlib.closing(type(api)()) as other:
        cere.ok("config", "set", f"{api.provider}.url", other.url)
        assert "is not sent" in cere.run(*question).stderr
        assert not other.requests


@pytest.mark.parametrize("action", ["set", "remove"])
def test_changing_a_key_stops_its_turns_and_no_others(cere, ollama, openai, action):
    hang = {"text": "So far", "ending": "hang"}
    paid, local = (cere.begin(server.provider, server.script("a", hang)) for server in (openai, ollama))
    wait_for(lambda: cere.said(paid))
    save(cere, "openai", openai.key)
    assert cere.state_of(paid) == "working"
    cere.run("key", action, "openai", piped=b"sk-new")
    assert (cere.settle(paid), cere.said(paid), cere.state_of(local)) == ("stopped", ["So far"], "working")


def test_a_damaged_key_file_is_named_and_left_alone(cere, openai):
    cere.ok("quit")
    file = cere.state / "keys.json"
    file.write_text(broken := file.read_text()[:-5])
    assert "keys.json is damaged" in cere.run("ask", "--provider", "openai", "hello").stderr
    assert "damaged" in save(cere, "openai", openai.key).stderr
    assert file.read_text() == broken
    file.unlink()
    save(cere, "openai", openai.key)
    assert cere.ok("ask", "--provider", "openai", "hello") == "ok\n"


def test_a_saved_key_never_reaches_an_agent(cere, agent, openai):
    cere.ok("config", "set", "agents.passApiKeys", "true")
    cere.begin(agent, cere.script("a", {"command": "ls"}))
    cere.next_approval()
    started = [pid for keeper in children_of(cere.broker_pid()) for pid in (keeper, *children_of(keeper))]
    assert len(started) >= 2
    for pid in started:
        assert not any(
            openai.key.encode() in Path(f"/proc/{pid}/{part}").read_bytes() for part in ("environ", "cmdline")
        )
