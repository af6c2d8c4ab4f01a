"""Preparing a request in a long conversation, and listing the agents' past conversations."""

import contextlib
import functools
import json
import statistics
import subprocess
import threading
import time
import uuid
from collections.abc import Callable
from pathlib import Path

from harness.profile import Profile
from harness.realagents import offline_agents
from harness.scripted_ollama import ScriptedOllama
from harness.seeding import seed
from harness.xdesktop import XDesktop
from measure import median_ms, report, scheduling

PAST = 1000


def request_preparation(cere: Profile, _desktop: XDesktop, ollama: ScriptedOllama) -> None:
    """The broker's processor time for a whole turn with a one-word reply. Both histories overfill the context."""
    sizes = {"short000": 100, "long0000": 10_000}
    seed(cere, {name: (f"Message {n}. " + "word " * 80 for n in range(size)) for name, size in sizes.items()})
    time.sleep(3)  # For the search index.
    costs: dict[str, list[float]] = {name: [] for name in sizes}
    broker = cere.broker_pid()
    for _ in range(15):
        for name in sizes:
            before = scheduling(broker)[0]
            cere.ok("ask", "--in", name, "go on")
            costs[name].append((scheduling(broker)[0] - before) / 1e6)
    short, long = (statistics.median(costs[name]) for name in sizes)
    sent = " and ".join(str(len(chat)) for chat in ollama.chats()[-2:])
    report(
        "CPU for a turn after 10,000 messages",
        f"{long:.1f} ms",
        "Twice the baseline",
        f"After 100: {short:.1f} ms ({sent} sent)",
    )


def multiply(original: Path, own_id: str) -> None:
    """Copies one real session under new ids, each grown to about 200 KB."""
    rows = original.read_text()
    rows += (json.dumps({"type": "padding", "text": "word " * 400}) + "\n") * ((200_000 - len(rows)) // 2000)
    for _ in range(PAST - 1):
        new_id = str(uuid.uuid4())
        original.with_name(original.name.replace(own_id, new_id)).write_text(rows.replace(own_id, new_id))


def longest_wait_ms(cere: Profile, job: Callable[[], object]) -> float:
    """The slowest answer that another client gets while `job` runs."""
    working = threading.Thread(target=job)
    waits = [0.0]
    with contextlib.closing(cere.connect()) as connection:
        working.start()
        while working.is_alive():
            began = time.perf_counter()
            connection.call("setting.get", key="pet.size")
            waits.append((time.perf_counter() - began) * 1000)
            time.sleep(0.002)
    return max(waits)


def history_listing(cere: Profile, _desktop: XDesktop, _ollama: ScriptedOllama) -> None:
    with offline_agents(cere):
        for agent, files in ("claude", ".claude/projects/*/*.jsonl"), ("codex", ".codex/sessions/**/*.jsonl"):
            cere.ok("stop", cere.json("ask", "--provider", agent, "--trust", "hello")["conversation"])
            multiply(next(cere.home.glob(files)), cere.json("history", agent)[0]["id"])
            for index in cere.home.glob(".codex/state*.sqlite*"):
                index.unlink()  # Codex makes it anew from the files.

            def listing(agent: str = agent) -> int:
                return len(cere.json("history", agent))

            count = listing()
            grep = ["grep", "-m1", "-c", "hello", *map(str, cere.home.glob(files))]
            baseline = median_ms(functools.partial(subprocess.run, grep, capture_output=True, check=True))
            report(
                f"`cere history {agent}`, {count:,} conversations",
                f"{median_ms(listing):.0f} ms",
                "200 ms",
                f"grep -m1 of the files: {baseline:.0f} ms",
            )
            report("Another client's longest wait meanwhile", f"{longest_wait_ms(cere, listing):.0f} ms")
