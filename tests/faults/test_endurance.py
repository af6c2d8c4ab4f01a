"""Kills at random moments of mixed work, and a long run."""

import collections
import contextlib
import itertools
import json
import os
import random
import re
import signal
import sqlite3
import threading
import time
from pathlib import Path

import pytest

from harness.profile import Connection, RpcError, wait_for

KILLS = int(os.environ.get("CERE_TEST_KILLS", "1000"))
TURNS = int(os.environ.get("CERE_TEST_TURNS", "10000"))
pytestmark = pytest.mark.timeout(3600)


def processes_of(cere):
    """The command lines of all that run with this profile's home, by their ids."""
    found = {}
    for folder in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):
            if f"HOME={cere.home}".encode() in (folder / "environ").read_bytes().split(b"\0"):
                found[int(folder.name)] = (folder / "cmdline").read_bytes().decode().split("\0")
    return found


class Workload(threading.Thread):
    """Sends messages and stores notes and memories without pause, and keeps what was acknowledged."""

    def __init__(self, cere, conversations):
        super().__init__(daemon=True)
        self.cere, self.conversations = cere, conversations
        self.acknowledged, self.markers = set(), (f"marker{number}x" for number in itertools.count())
        self.chance, self.ending = random.Random(2), threading.Event()

    def step(self, broker):
        marker, project = next(self.markers), str(self.cere.project)
        method, params = self.chance.choice(
            [("conversation.send", {"conversation": each}) for each in self.conversations]
            + [("note.edit", {}), ("memory.add", {"project": project})]
        )
        for approval in broker.call("approval.list"):
            broker.call("approval.answer", approval=approval["id"], allow=True)
        broker.call(method, text=marker, **params)
        self.acknowledged.add(marker)

    def run(self):
        while not self.ending.wait(0.01):
            with (
                contextlib.suppress(OSError, ValueError),
                contextlib.closing(Connection(self.cere.runtime / "broker.sock")) as broker,
            ):
                while not self.ending.wait(0.01):
                    with contextlib.suppress(RpcError):
                        self.step(broker)


def test_nothing_acknowledged_is_lost_replayed_or_orphaned(cere, ollama):
    cere.env["QT_QPA_PLATFORM"] = "offscreen"
    for agent in ["codex", "claude"]:
        cere.install_standin(agent)
    cere.script("default", {"say": "one two three", "delay": 0.01}, {"command": "make"}, {"say": "done"})
    ollama.default = {"text": "word " * 20, "delay": 0.005}
    cere.ok("config", "set", "memory.enabled", "on")
    conversations = [cere.begin(provider, "hello") for provider in ["codex", "claude", "ollama", "ollama"]]
    (work := Workload(cere, conversations)).start()
    chance, kills = random.Random(1), collections.Counter()
    while kills.total() < KILLS:
        victim = chance.choice(
            ["cere-broker", "cere-broker", "cere-ui", "harness.standin_agent", "harness.standin_agent"]
        )
        cere.run(*([] if victim == "cere-ui" else ["status"]))
        time.sleep(chance.uniform(0, 0.2))
        for pid in [pid for pid, words in processes_of(cere).items() if any(word.endswith(victim) for word in words)][
            :1
        ]:
            with contextlib.suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
                kills[victim] += 1
    work.ending.set()
    work.join()
    wait_for(lambda: cere.run("status").returncode == 0)

    cere.ok("memory", "export", str(cere.root / "memory.jsonl"))
    kept = [cere.ok("note", "--json"), (cere.root / "memory.jsonl").read_text()]
    sent = collections.Counter(text for each in conversations for text in cere.said(each, "user") if text != "hello")
    assert work.acknowledged - set(sent) - set(re.findall(r"marker\d+x", "".join(kept))) == set()
    prompts = [json.dumps(entry["frame"]) for entry in cere.standin_log() if "frame" in entry] + [
        chat[-1][1] for chat in ollama.chats()
    ]
    received = collections.Counter(marker for prompt in prompts for marker in re.findall(r"marker\d+x", prompt)[-1:])
    assert (max(sent.values()), max(received.values())) == (1, 1)
    cere.ok("quit")
    wait_for(lambda: not processes_of(cere))
    for path in cere.state.rglob("*.sqlite"):
        with contextlib.closing(sqlite3.connect(path)) as database:
            assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    print(dict(kills), f"{len(work.acknowledged)} acknowledged, {len(received)} turns reached a provider")


def test_memory_and_descriptors_stay_flat(cere, ollama):
    cere.install_standin("claude")
    cere.script("default", {"looked": "ls"}, {"say": "It is done, as you asked."})
    ollama.default = {"text": "It is done, as you asked."}
    cere.ok("config", "set", "ollama.contextTokens", "4096")
    process = Path(f"/proc/{cere.broker_pid()}")
    readings = []
    with contextlib.closing(cere.connect()) as broker:
        conversations = [
            broker.call("conversation.create", provider=each, project=str(cere.project), trust=True)["id"]
            for each in ["ollama", "claude"]
        ]
        broker.call("events.subscribe")
        for turn in range(TURNS):
            broker.call("conversation.send", conversation=conversations[turn % 2], text=f"Turn {turn}. " * 20)
            ended = next(
                each["params"]
                for each in broker.events()
                if each.get("method") == "conversation.changed"
                and each["params"]["state"] not in ("working", "idle")
                and each["params"]["id"] == conversations[turn % 2]
            )
            assert ended["state"] == "completed"
            ollama.requests.clear()
            if (turn + 1) % (TURNS // 10) == 0:
                private = int(re.findall(r"RssAnon:\s+(\d+)", (process / "status").read_text())[0]) / 1024
                readings.append((round(private, 1), len(list((process / "fd").iterdir()))))
    print("MiB and descriptors:", readings)
    # By a third of the way, SQLite's cache is full.
    assert readings[-1][0] - readings[3][0] < 2
    assert readings[-1][1] - readings[3][1] < 4
