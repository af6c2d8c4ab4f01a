"""Search in a history of a million messages."""

import contextlib
import itertools
import os
import random
import sqlite3
import statistics
import time
from collections.abc import Callable
from pathlib import Path

from harness.profile import Profile
from harness.scripted_ollama import ScriptedOllama
from harness.seeding import seed
from harness.xdesktop import XDesktop
from measure import report, scheduling

CONVERSATIONS, MESSAGES, WORDS = 5000, 200, 25
# Making the history takes a minute or two, so it is kept for the next run.
KEPT = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "cere-dev/million-messages"


class Language:
    """Made-up words, as unevenly common as real ones."""

    def __init__(self, seed: int) -> None:
        self.chance = random.Random(1)
        syllables = [first + second for first in "bcdfghklmnprstvw" for second in ("a", "e", "i", "o", "u", "an", "er")]
        self.words = ["".join(self.chance.choices(syllables, k=1 + len(str(rank)) // 2)) for rank in range(100_000)]
        self.weights = list(itertools.accumulate(1 / rank for rank in range(1, len(self.words) + 1)))
        self.chance.seed(seed)

    def say(self, count: int) -> str:
        return " ".join(self.chance.choices(self.words, cum_weights=self.weights, k=count))

    def queries(self) -> list[str]:
        kinds: tuple[Callable[[], str], ...] = (
            lambda: self.say(1),
            lambda: self.say(2),
            lambda: self.say(4),
            lambda: self.say(1)[:3],
            lambda: self.say(2)[:-1],
            lambda: self.chance.choice(self.words),
            lambda: f"{self.say(1)} absent",
            lambda: f"{self.say(1)}.{self.say(1)}",
        )
        return [kind() for kind in kinds for _ in range(40)] + ["=>", "🙂", "東京"]


def million_messages(cere: Profile) -> Path:
    """Gives the profile that history, fully indexed, and leaves its broker stopped."""
    cere.state = KEPT
    cere.env["CERE_STATE_DIR"] = str(KEPT)
    if not (KEPT / "whole").exists():
        for leftover in KEPT.glob("cere.sqlite*"):
            leftover.unlink()
        language = Language(2)
        seed(cere, {f"c{n}": (language.say(WORDS) for _ in range(MESSAGES)) for n in range(CONVERSATIONS)})
        (KEPT / "whole").touch()
    cere.ok("status")
    with contextlib.closing(sqlite3.connect(f"file:{KEPT}/cere.sqlite?mode=ro", uri=True)) as database:
        while database.execute("SELECT 1 FROM unindexed LIMIT 1").fetchall():
            time.sleep(0.5)
    cere.ok("quit")
    return KEPT


def search(cere: Profile, _desktop: XDesktop, _ollama: ScriptedOllama) -> None:
    million_messages(cere)
    queries = Language(time.time_ns()).queries()
    times, scans, work = [], [], []
    pid = cere.broker_pid()
    with contextlib.closing(cere.connect()) as broker:
        with contextlib.closing(sqlite3.connect(f"file:{KEPT}/cere.sqlite?mode=ro", uri=True)) as database:
            for query in queries[::16]:
                began = time.perf_counter()
                database.execute(
                    "SELECT id FROM messages WHERE instr(text, ?) ORDER BY id DESC LIMIT 50", [query]
                ).fetchall()
                scans.append((time.perf_counter() - began) * 1000)
        for query in queries:
            before, began = scheduling(pid)[0], time.perf_counter()
            broker.call("conversation.search", text=query)
            times.append((time.perf_counter() - began) * 1000)
            work.append((scheduling(pid)[0] - before) / 1e6)
        ours, theirs = (statistics.quantiles(each, n=20, method="inclusive")[-1] for each in (times, scans))
        report("Search of a million messages, p95", f"{ours:.0f} ms", "50 ms", f"SQLite with no index: {theirs:.0f} ms")
        report("The same, median and worst", f"{statistics.median(times):.0f}, {max(times):.0f} ms")
        report("The broker's CPU for one, p95", f"{statistics.quantiles(work, n=20)[-1]:.0f} ms")
