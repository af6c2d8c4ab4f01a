"""Agents under `cere terminal`: a stand-in whose hooks a test fires, and the real ones on a pseudo-terminal."""

import contextlib
import json
import os
import re
import signal
import subprocess
import termios
import threading
from pathlib import Path
from typing import Any

from .profile import BIN, Profile, wait_for


def git(cere: Profile, *arguments: str, folder: Path | None = None, check: bool = True) -> str:
    command = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid", *arguments]
    return subprocess.run(
        command, cwd=folder or cere.project, env=cere.env, capture_output=True, text=True, check=check
    ).stdout


def commit(cere: Profile, files: dict[str, str]) -> None:
    for name, content in files.items():
        (cere.project / name).parent.mkdir(parents=True, exist_ok=True)
        (cere.project / name).write_text(content)
    git(cere, "init", "-q")
    git(cere, "add", "-A")
    git(cere, "commit", "-qm", "Add files")


def put_on_path(cere: Profile, name: str, script: str) -> None:
    folder = cere.root / "path"
    folder.mkdir(exist_ok=True)
    (folder / name).write_text(f"#!/bin/sh\n{script}\n")
    (folder / name).chmod(0o755)
    cere.env["PATH"] = f"{folder}:/usr/bin:/bin"


def states(cere: Profile) -> list[str]:
    return [entry["state"] for entry in cere.rpc("overview.get")["entries"]]


class IdleClaude:
    """It only waits. `fire` runs the hooks that it was given, as Claude Code would."""

    def __init__(self, cere: Profile, *launcher: str) -> None:
        self.cere = cere
        given = cere.root / "settings.json"
        given.write_text("")
        put_on_path(cere, "claude", f"printf %s \"$2\" > '{given}'\nexec sleep 600")
        self.process = subprocess.Popen([*launcher, BIN / "cere", "terminal", "claude"], env=cere.env, cwd=cere.project)
        self.hooks = json.loads(wait_for(given.read_text))["hooks"]

    def begin(self, event: str, **facts: Any) -> "subprocess.Popen[str]":
        command = "exec " + self.hooks[event][0]["hooks"][0]["command"]
        given = self.cere.root / "input.json"
        given.unlink(missing_ok=True)
        given.write_text(json.dumps({"session_id": "s1", "cwd": str(self.cere.project), **facts}, indent=1))
        with given.open() as source:
            return subprocess.Popen(
                ["sh", "-c", command], stdin=source, stdout=subprocess.PIPE, text=True, env=self.cere.env
            )

    def fire(self, event: str, **facts: Any) -> str:
        hook = self.begin(event, **facts)
        printed = hook.communicate(timeout=10)[0]
        assert hook.returncode == 0
        return printed

    def close(self) -> None:
        self.process.kill()
        self.process.wait()


class RealTerminal:
    def __init__(self, cere: Profile, agent: str, prompt: str) -> None:
        trusted = {str(cere.project): {"hasTrustDialogAccepted": True}}
        onboarded = {"hasCompletedOnboarding": True, "customApiKeyResponses": {"approved": ["dummy"]}}
        (cere.home / ".claude.json").write_text(json.dumps({**onboarded, "projects": trusted}))
        with (cere.home / ".codex/config.toml").open("a") as config:
            config.write(f'[projects."{cere.project}"]\ntrust_level = "trusted"\n')
        put_on_path(cere, agent, f"exec '{cere.env[f'CERE_{agent.upper()}_BIN']}' \"$@\"")
        asks = ["-s", "read-only", "-a", "on-request"] if agent == "codex" else ["--permission-mode", "manual"]
        self.master, slave = os.openpty()
        termios.tcsetwinsize(slave, (40, 120))
        self.process = subprocess.Popen(
            [BIN / "cere", "terminal", agent, *asks, prompt],
            env=cere.env | {"TERM": "xterm-256color"},
            cwd=cere.project,
            stdin=slave,
            stdout=slave,
            stderr=slave,
            start_new_session=True,
        )
        os.close(slave)
        self.output = b""
        threading.Thread(target=self.read, daemon=True).start()

    def read(self) -> None:
        with contextlib.suppress(OSError):
            while data := os.read(self.master, 65536):
                self.output += data
                if b"\x1b[6n" in data:
                    os.write(self.master, b"\x1b[1;1R")

    def screen(self) -> str:
        """All that it has printed, with no escape sequences or spaces."""
        return re.sub(r"\x1b\[[0-?]*[ -/]*[@-~]|\s", "", self.output.decode(errors="replace"))

    def press(self, keys: bytes) -> None:
        os.write(self.master, keys)

    def kill(self) -> None:
        if self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    def close(self) -> None:
        self.kill()
        print(self.screen()[-1500:])
        os.close(self.master)
