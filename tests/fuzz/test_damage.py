"""Valid traffic and files with seeded damage. Cere may refuse any of it, and must carry on afterwards."""

import contextlib
import json
import os
import random
import subprocess
import time
import uuid

import pytest

from harness import scripted_web, shells
from harness.damage import damaged, damaged_line
from harness.petpacks import make_pet, make_puppet
from harness.profile import BIN, RpcError

SEEDS = range(int(os.environ.get("CERE_FUZZ_ROUNDS", "100")))
pytestmark = pytest.mark.timeout(1800)


@pytest.fixture(autouse=True)
def _no_display(cere):
    cere.env["QT_QPA_PLATFORM"] = "offscreen"


def take_turn(cere, broker, conversation, text):
    """Allows what it asks, and stops it if the damage has left it waiting."""
    broker.call("conversation.send", conversation=conversation, text=text)
    deadline = time.monotonic() + 0.5
    while time.monotonic() < deadline and cere.state_of(conversation) in ("working", "waiting"):
        for approval in broker.call("approval.list"):
            with contextlib.suppress(RpcError):
                broker.call("approval.answer", approval=approval["id"], allow=True)
    broker.call("conversation.stop", conversation=conversation)
    cere.settle(conversation)


@pytest.mark.parametrize("kind", ["codex", "claude", "acp", "agy-print"])
def test_an_agents_frames(cere, kind):
    provider = cere.install_agent(kind)
    tools = [{"looked": "ls", "output": "a"}, {"command": "make"}]
    tools += [] if kind == "agy-print" else [{"edit": "a.txt", "old": "a", "new": "b"}]
    cere.settle(conversation := cere.begin(provider, "hello"))
    with contextlib.closing(cere.connect()) as broker:
        for seed in SEEDS:
            take_turn(cere, broker, conversation, cere.script("a", {"damage": seed}, {"say": "one two"}, *tools))
        assert cere.ok("ask", "--provider", provider, "--trust", "hello") == "ok\n"
        assert broker.call("conversation.get", conversation=conversation)["id"] == conversation


def test_a_models_events_and_catalog(cere, server):
    options = ["--provider", server.provider, *(["--model", "scripted-tools"] * (server.provider == "ollama"))]
    if server.provider == "compatible":
        server.declare_everything(cere)
    cere.ok("config", "set", "assistance.timers", "true")
    pid = cere.broker_pid()
    for seed in SEEDS:
        server.damage = random.Random(seed)
        cere.rpc("provider.check", provider=server.provider)
        steps = {"think": "Let me look.", "text": "One two.", "calls": [("timer_list", {})] * 2}, {"text": "Three."}
        assert cere.run("ask", *options, "--tools", server.script("a", *steps)).returncode in (0, 1)
    server.damage = None
    cere.rpc("provider.check", provider=server.provider)
    assert cere.ok("ask", *options, "hello") == "ok\n"
    assert cere.broker_pid() == pid


def test_a_session_file(cere):
    contents = [
        ("user", "Fix it"),
        ("assistant", [{"type": "tool_use", "id": "t", "name": "Edit", "input": {"file_path": "a", "old_string": ""}}]),
        ("user", [{"type": "tool_result", "tool_use_id": "t", "content": [{"type": "text", "text": "no"}]}]),
        ("assistant", [{"type": "text", "text": "Done."}]),
    ]
    common = {"cwd": str(cere.project), "timestamp": "2026-01-02T03:04:05Z"}
    rows = [
        {"type": kind, "uuid": str(at), "parentUuid": str(at - 1), "message": {"content": content}, **common}
        for at, (kind, content) in enumerate(contents * 2)
    ]
    (folder := cere.home / ".claude/projects/lantern").mkdir(parents=True)
    pid, imported = cere.broker_pid(), 0
    for chance in map(random.Random, SEEDS):
        path = folder / f"{uuid.uuid4()}.jsonl"
        path.write_bytes(b"".join(damaged_line(json.dumps(row).encode() + b"\n", chance) for row in rows))
        imported += cere.run("import", "claude", path.stem, "--yes", "--trust").returncode == 0
    cere.ok("history", "claude")
    assert (len(cere.json("list")), cere.broker_pid()) == (imported, pid)


def test_a_memory_file(cere):
    cere.ok("config", "set", "memory.enabled", "on")
    cere.ok("memory", "add", "We chose SQLite on 3 March.")
    cere.ok("memory", "export", str(path := cere.root / "memory.jsonl"))
    row, pid = json.loads(path.read_text()), cere.broker_pid()
    for seed in SEEDS:
        path.write_text(json.dumps(damaged(row | {"id": f"row{seed}"}, random.Random(seed))))
        assert cere.run("memory", "import", str(path)).returncode in (0, 1)
    assert "SQLite" in cere.ok("memory", "recall", "When did we choose SQLite?")
    cere.ok("memory", "export", str(cere.root / "again.jsonl"))
    assert cere.broker_pid() == pid


def test_shell_events(cere):
    shells.enable(cere, "commands", "output")
    reporter, pid = shells.Reporter(cere), cere.broker_pid()
    for chance in map(random.Random, SEEDS):
        fields = {"status": 1, "command": "make", "output": ["no rule"]}
        reporter.send(*(damaged_line(reporter.line(**fields), chance) for _ in range(20)))
        assert len(cere.ok("telemetry", "report").strip()) <= 600
    assert cere.broker_pid() == pid


@pytest.mark.parametrize("make", [make_pet, make_puppet])
def test_an_avatars_manifest(cere, make):
    [path] = make(cere.root / "guest").glob("*.json")
    whole = json.loads(path.read_text())
    for seed in SEEDS:
        path.write_text(json.dumps(damaged(whole, random.Random(seed))))
        assert cere.run("avatars", "check", str(path.parent)).returncode in (0, 1), seed


@pytest.mark.parametrize("kind", ["html", "duckduckgo", "brave", "mojeek"])
def test_a_web_page(cere, kind):
    article = "<title>a</title><main><h1>b</h1><ol start=3><li><a href=c>d</a></ol><table><tr><td>e</table><pre>f</pre>"
    page = article if kind == "html" else getattr(scripted_web, kind)(scripted_web.HITS)
    for chance in map(random.Random, SEEDS):
        cuts = [sorted(chance.sample(range(len(page)), 2)) for _ in range(6)]
        spliced = "".join(page[start:end] for start, end in cuts)
        done = subprocess.run(
            [BIN / "cere-page", kind, ""], input=spliced.encode(), env=cere.env, capture_output=True, check=True
        )
        assert "challenge" in json.loads(done.stdout)
