"""Backup and restore of a million messages, and `cere doctor` against servers that never answer."""

import contextlib
import json
import os
import socket
import sqlite3
import statistics
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

from harness.profile import BIN, Profile, wait_for
from harness.scripted_ollama import ScriptedOllama
from harness.xdesktop import XDesktop
from measure import report
from searching import CONVERSATIONS, KEPT, search


def seconds(job: Callable[[], object]) -> float:
    began = time.perf_counter()
    job()
    return time.perf_counter() - began


def peak_mib(cere: Profile, job: str, file: str) -> float:
    command = [str(BIN / "cere-maintenance"), job]
    with subprocess.Popen(command, env=cere.env, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdin
        assert process.stdout
        process.stdin.write(json.dumps({"file": file}).encode())
        process.stdin.close()
        peak = 0
        for line in process.stdout:
            assert "error" not in json.loads(line), line
            with contextlib.suppress(IndexError), Path(f"/proc/{process.pid}/status").open() as status:
                peak = int(status.read().split("VmHWM:")[1].split()[0])
    return peak / 1024


def doctor_with_silent_servers(cere: Profile) -> None:
    with socket.create_server(("127.0.0.1", 0), backlog=100) as silent:
        address = f"http://127.0.0.1:{silent.getsockname()[1]}"
        cere.ok("config", "set", "compatible.needsKey", "off")
        for key in "ollama.url", "compatible.url":
            cere.ok("config", "set", key, address)
        taken = statistics.median(seconds(lambda: cere.ok("doctor")) for _ in range(3))
    report("`cere doctor`, every server silent", f"{taken:.2f} s", "1 s")


def maintenance(cere: Profile, desktop: XDesktop, ollama: ScriptedOllama) -> None:
    if not (KEPT / "whole").exists():
        with contextlib.closing(Profile(cere.root / "seeding")) as seeder:
            seeder.env["CERE_OLLAMA_HOST"] = ollama.url
            search(seeder, desktop, ollama)
    database, file, copy = cere.state / "cere.sqlite", str(cere.root / "backup.zip"), str(cere.root / "copy")
    cere.state.mkdir(mode=0o700)
    with (
        contextlib.closing(sqlite3.connect(f"file:{KEPT}/cere.sqlite?mode=ro", uri=True)) as source,
        contextlib.closing(sqlite3.connect(database)) as target,
    ):
        source.backup(target)
    cere.ok("status")
    os.sync()

    commands = ["cp", "--reflink=never", str(database), copy], ["sync", copy], ["sha256sum", copy]
    plain = seconds(lambda: [subprocess.run(each, check=True, capture_output=True) for each in commands])
    baseline = f"cp, sync, sha256sum of {database.stat().st_size / 2**20:.0f} MiB: {plain:.1f} s"
    streaming = cere.begin("ollama", ollama.script("a", {"text": "word " * 20_000, "delay": 0.01}))
    before = wait_for(lambda: len("".join(cere.said(streaming))))
    taken = seconds(lambda: cere.ok("backup", "create", file))
    streamed = (len("".join(cere.said(streaming))) - before) // len("word ")
    report("Backup of a million messages", f"{taken:.1f} s", f"{2 * plain:.1f} s", baseline)
    report("Words streamed meanwhile", str(streamed), "", f"sent: at most {taken * 100:.0f}")
    cere.ok("stop", streaming)

    taken = seconds(lambda: (cere.ok("backup", "restore", file, "--yes"), cere.ok("status")))
    assert cere.json("status")["broker"]["conversations"] > CONVERSATIONS
    report("Restore, until the broker answers", f"{taken:.1f} s", f"{2 * plain:.1f} s", baseline)
    peaks = ", ".join(f"{peak_mib(cere, job, file):.0f}" for job in ("create", "restore"))
    report("Peak memory of a backup, and of a restore", f"{peaks} MiB", "bounded")
    doctor_with_silent_servers(cere)
