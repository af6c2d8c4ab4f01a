"""Project memory: how well it recalls, and how fast and small it is when it is large."""

import contextlib
import itertools
import json
import os
import random
import re
import sqlite3
import statistics
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from harness.memory import DIMENSIONS, Memory, MemoryOllama, marker
from harness.profile import Profile
from measure import pss_mib, report

STOP_WORDS = "the a to of and in is it that for we on with was".split()  # noqa: SIM905
MARKERS = 5000


def read_lines(path: Path) -> list[Any]:
    return [json.loads(line) for line in path.read_text().splitlines()]


def fts5(texts: Iterable[str]) -> Callable[[Iterable[str]], list[int]]:
    """Gives a search for the positions of the ten best texts, by plain BM25 with any of the words."""
    database = sqlite3.connect(":memory:")
    database.execute("CREATE VIRTUAL TABLE passages USING fts5(text, tokenize = 'porter', content = '')")
    database.executemany("INSERT INTO passages (rowid, text) VALUES (?, ?)", enumerate(texts))
    query = "SELECT rowid FROM passages WHERE passages MATCH ? ORDER BY rank LIMIT 10"
    return lambda words: [row for (row,) in database.execute(query, [" OR ".join(f'"{word}"' for word in words)])]


def share_found(question: Any, ids: Iterable[str]) -> float:
    evidence = set(question["evidence"])
    return len(evidence.intersection(ids)) / len(evidence)


def baseline_scores(turns_file: Path) -> list[float]:
    turns = read_lines(turns_file)
    search = fts5(f"{turn['speaker']}: {turn['text']}" for turn in turns)
    return [
        share_found(each, (turns[at]["id"] for at in search(re.findall(r"\w+", each["question"]))))
        for each in read_lines(questions_of(turns_file))
    ]


def questions_of(turns_file: Path) -> Path:
    return turns_file.with_name(turns_file.name.replace(".turns.", ".questions."))


def cere_scores(memory: Memory, turns_file: Path, *, embeds: bool) -> list[float]:
    cere = memory.cere
    cere.project = cere.home / turns_file.stem
    cere.project.mkdir(exist_ok=True)
    cere.ok("memory", "import", str(turns_file))
    if embeds:
        memory.catch_up("Meaning", 3600)
    return [
        share_found(each, (item["source"] for item in cere.json("memory", "recall", "--limit", "10", each["question"])))
        for each in read_lines(questions_of(turns_file))
    ]


def memory_quality(cere: Profile, *_: object) -> None:
    folder = os.environ.get("CERE_BENCH_LOCOMO", "")
    files = sorted(Path(folder).resolve().glob("*.turns.jsonl")) if folder else []
    if not files:
        report("Evidence recall@10", "skipped", "", "CERE_BENCH_LOCOMO names no folder of data")
        return
    cere.env["CERE_OLLAMA_HOST"] = os.environ.get("CERE_BENCH_OLLAMA", cere.env["CERE_OLLAMA_HOST"])
    memory = Memory(cere)
    baseline = [baseline_scores(path) for path in files]
    for model in dict.fromkeys(["", os.environ.get("CERE_BENCH_EMBEDDER", "")]):
        memory.set("embeddingModel", model)
        scores = [cere_scores(memory, path, embeds=bool(model)) for path in files]
        # The weights were fitted on the first three conversations.
        for label, start in ((f"Evidence recall@10, {model or 'no model'}", 0), ("  on the held-out conversations", 3)):
            if files[start:]:
                ours, theirs = (statistics.mean(itertools.chain(*each[start:])) for each in (scores, baseline))
                report(label, f"{ours:.3f}", "0.85" if model else "0.80", f"FTS5 BM25: {theirs:.3f}")


class Corpus:
    """Passages of 14 stop words and 14 others. The others follow Zipf's law: the commonest is in one of ten."""

    def __init__(self, size: int) -> None:
        self.random = random.Random(size)
        syllables = [first + second for first in "bdfgklmnprstvz" for second in "aeiou"]
        self.words = ["".join(self.random.choices(syllables, k=3)) + "x" for _ in range(30_000)]
        self.weights = list(itertools.accumulate(1 / (rank + 20) for rank in range(len(self.words))))
        filler = " ".join(STOP_WORDS)
        self.texts = [f"{' '.join(self.draw(14))} {filler}" for _ in range(size)]
        self.questions = [self.draw(self.random.randint(2, 6)) for _ in range(200)]

    def draw(self, count: int) -> list[str]:
        return self.random.choices(self.words, cum_weights=self.weights, k=count)

    def load(self, memory: Memory) -> None:
        path = memory.cere.root / "rows.jsonl"
        with path.open("w") as rows:
            for at, text in enumerate(self.texts):
                if at % 25 == 0:
                    sitting = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(1_400_000_000 + at * 300))
                rows.write(f'{{"id": "row-{at}", "speaker": "S{at % 2}", "time": "{sitting}", "text": "{text}"}}\n')
        started = time.perf_counter()
        importing = memory.cere.start("memory", "import", str(path))
        if complaint := importing.communicate()[1]:
            raise RuntimeError(complaint)
        report(f"Importing {len(self.texts):,} passages", f"{time.perf_counter() - started:.1f} s")

    def recall_ms(self, cere: Profile) -> tuple[float, float]:
        """The 95th percentile of the broker's own figure, and of the round trip on its socket."""
        inside, around = [], []
        with contextlib.closing(cere.connect()) as connection:
            for words in self.questions[:1] + self.questions:
                started = time.perf_counter()
                reply = connection.call("memory.recall", project=str(cere.project), text=f"what is {' '.join(words)}")
                around.append((time.perf_counter() - started) * 1000)
                inside.append(reply["microseconds"] / 1000)
                if reply["degraded"] or not reply["items"]:
                    raise RuntimeError(f"recall failed: {reply}")
        return p95(inside[1:]), p95(around[1:])

    def fts5_ms(self, questions: int) -> float:
        search, times = fts5(self.texts), []
        for words in self.questions[:questions]:
            started = time.perf_counter()
            search(words)
            times.append((time.perf_counter() - started) * 1000)
        return p95(times)


def p95(samples: list[float]) -> float:
    return statistics.quantiles(samples, n=20)[-1]


def plant_vectors(cere: Profile) -> None:
    """Writes random vectors into the store, since a real model would need hours."""
    cere.ok("quit")
    with contextlib.closing(sqlite3.connect(cere.state / "memory" / "memory.sqlite")) as database, database:
        database.execute("INSERT INTO embedder VALUES ('nomic-embed-text:latest', ?, x'')", [DIMENSIONS])
        database.execute("INSERT INTO vectors SELECT id, randomblob(?) FROM observations", [DIMENSIONS])
        database.execute("INSERT INTO cursors SELECT 'embedder', max(id) FROM observations")


def memory_scale(cere: Profile, *_: object) -> None:
    corpus, markers = Corpus(100_000), [marker(at) for at in range(MARKERS)]
    doomed = corpus.random.sample(range(len(corpus.texts)), MARKERS)
    for at, word in zip(doomed, markers, strict=True):
        corpus.texts[at] += f" {word}"
    with contextlib.closing(MemoryOllama()) as ollama:
        cere.env["CERE_OLLAMA_HOST"] = ollama.url
        memory = Memory(cere)
        memory.set("embeddingModel", "")
        corpus.load(memory)
        baseline = f"FTS5 with no stop words: {corpus.fts5_ms(200):.1f} ms"
        inside, around = corpus.recall_ms(cere)
        report("Recall by words, p95 in the broker", f"{inside:.1f} ms", "5 ms, a fifth of FTS5", baseline)
        report("  there and back on the socket", f"{around:.1f} ms")

        plant_vectors(cere)
        memory.set("embeddingModel", "nomic-embed-text")
        started = time.perf_counter()
        memory.recall(corpus.words[0])
        report("The first recall after a start, with vectors", f"{time.perf_counter() - started:.1f} s")
        report("Recall with vectors, p95 in the broker", f"{corpus.recall_ms(cere)[0]:.1f} ms", "The same", baseline)
        report("Broker with the passages and vectors, PSS", f"{pss_mib(cere.broker_pid()):.1f} MiB", "80 MiB")

        before = memory.traces(markers)
        started = time.perf_counter()
        cere.ok("memory", "forget", *(f"row-{at}" for at in doomed), "--yes", "--wait")
        report(f"Forgetting and purging {MARKERS:,} of them", f"{time.perf_counter() - started:.1f} s", "5 s")
        report("Files with a marker word left", str(len(memory.traces(markers))), "0", f"Before: {len(before)}")


def memory_million(cere: Profile, *_: object) -> None:
    corpus, memory = Corpus(1_000_000), Memory(cere)
    memory.set("embeddingModel", "")
    corpus.load(memory)
    baseline = f"FTS5 with no stop words: {corpus.fts5_ms(40):.0f} ms"
    report("Recall by words, p95 in the broker", f"{corpus.recall_ms(cere)[0]:.1f} ms", "50 ms", baseline)
    cere.ok("quit")
    started = time.perf_counter()
    done = cere.run("memory", "recall", corpus.words[0])
    report("The first recall after a start", f"{time.perf_counter() - started:.1f} s", "8 s", done.stderr.strip())
