"""Readings of a process, and the table that they go into."""

import re
import statistics
import time
from collections.abc import Callable, Sequence
from pathlib import Path


def pss_mib(pid: int) -> float:
    return int(re.findall(r"^Pss:\s+(\d+)", Path(f"/proc/{pid}/smaps_rollup").read_text(), re.MULTILINE)[0]) / 1024


def own_mib(pid: int) -> float:
    """Without the pages of files, such as code, which the kernel can drop and other programs share."""
    return int(re.findall(r"^RssAnon:\s+(\d+)", Path(f"/proc/{pid}/status").read_text(), re.MULTILINE)[0]) / 1024


def scheduling(pid: int) -> tuple[int, int]:
    """Nanoseconds on a processor, and times scheduled, over all threads."""
    rows = [
        [int(field) for field in path.read_text().split()] for path in Path(f"/proc/{pid}/task").glob("*/schedstat")
    ]
    return sum(row[0] for row in rows), sum(row[2] for row in rows)


def activity(pid: int, seconds: float) -> tuple[float, int]:
    """Percent of one core, and wake-ups."""
    before = scheduling(pid)
    time.sleep(seconds)
    after = scheduling(pid)
    return (after[0] - before[0]) / seconds / 1e7, after[1] - before[1]


def elapsed_ms(act: Callable[[], object]) -> float:
    began = time.perf_counter()
    act()
    return (time.perf_counter() - began) * 1000


def median_ms(act: Callable[[], object], runs: int = 7) -> float:
    return statistics.median(elapsed_ms(act) for _ in range(runs))


def p99(samples: Sequence[float]) -> float:
    return statistics.quantiles(samples, n=100)[-1]


def report(what: str, figure: str, target: str = "", baseline: str = "") -> None:
    print(f"| {what:<46} | {figure:>12} | {target:<24} | {baseline:<42} |", flush=True)
