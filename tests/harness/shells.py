"""Real interactive shells on pseudo-terminals, and a reporter that shares no code with Cere's."""

import contextlib
import json
import os
import pty
import select
import signal
import socket
import subprocess
from typing import Any

from .profile import BIN, Profile, wait_for

SHELLS = ("bash", "fish", "zsh")
PROMPT = b"ready>"
STARTUP_FILES = {"bash": ".bashrc", "fish": ".config/fish/config.fish", "zsh": ".zshrc"}
STARTUP = {
    "bash": "PS1='ready''>'\nunset HISTFILE\n",
    "fish": "set fish_greeting\nset fish_history ''\nfunction fish_prompt; printf %s ready '>'; end\n",
    "zsh": "PS1='ready''>'\nunsetopt zle prompt_sp\n",
}


def hooks(cere: Profile, *arguments: str) -> "subprocess.CompletedProcess[str]":
    command = [str(BIN / "cere-telemetry-hooks"), *arguments]
    return subprocess.run(command, env=cere.env, capture_output=True, text=True, check=False)


def write_startup(cere: Profile, name: str, before: str = "", after: str = "", *, hooked: bool = True) -> None:
    path = cere.home / STARTUP_FILES[name]
    path.parent.mkdir(parents=True, exist_ok=True)
    # Without this folder, fish starts a job that reads every manual page.
    (cere.home / ".local/share/fish/generated_completions").mkdir(parents=True, exist_ok=True)
    path.write_text(STARTUP[name] + before + "\n")
    if hooked:
        hooks(cere, "install", name).check_returncode()
    path.write_text(path.read_text() + after + "\n")


def enable(cere: Profile, *switches: str) -> None:
    cere.ok("config", "set", "telemetry.roots", json.dumps([str(cere.project)]))
    for switch in (*switches, "enabled"):
        cere.ok("config", "set", f"telemetry.{switch}", "true")
    wait_for(lambda: cere.json("telemetry", "status")["watches"])


class Shell:
    def __init__(self, cere: Profile, name: str, terminal: str = "dumb") -> None:
        self.terminal, other_end = pty.openpty()
        self.process = subprocess.Popen(
            ["setsid", "--ctty", name, "-i"],
            env=cere.env | {"TERM": terminal},
            cwd=cere.project,
            stdin=other_end,
            stdout=other_end,
            stderr=other_end,
        )
        os.close(other_end)
        self.greeting = self.read_until(PROMPT).partition(PROMPT.decode())[0]

    def read_until(self, ending: bytes) -> str:
        seen = b""
        while ending not in seen:
            if not select.select([self.terminal], [], [], 30)[0]:
                raise TimeoutError(f"the shell is stuck after {seen!r}")
            seen += os.read(self.terminal, 65536)
        return seen.decode(errors="replace")

    def run(self, line: str) -> str:
        """Gives what the terminal showed from the end of the typed line to the next prompt."""
        os.write(self.terminal, line.encode() + b"\n")
        shown = self.read_until(b"\n").partition("\n")[2]
        shown += "" if PROMPT.decode() in shown else self.read_until(PROMPT)
        return "".join(shown.partition(PROMPT.decode())[:2])

    def close(self) -> None:
        self.process.send_signal(signal.SIGKILL)
        self.process.wait()
        os.close(self.terminal)


class Reporter:
    def __init__(self, cere: Profile, session: str = "test") -> None:
        self.path, self.seq = str(cere.runtime / "telemetry.sock"), 0
        self.fields = {"session": session, "pid": os.getpid(), "cwd": str(cere.project)}

    def line(self, **fields: Any) -> bytes:
        self.seq += 1
        return json.dumps(self.fields | {"seq": self.seq} | fields).encode() + b"\n"

    def send(self, *lines: bytes) -> Any:
        """Waits until the broker has read them, and gives its capture policy."""
        with contextlib.closing(socket.socket(socket.AF_UNIX)) as connection:
            connection.connect(self.path)
            connection.sendall(b"".join(lines))
            connection.shutdown(socket.SHUT_WR)
            with connection.makefile("rb") as reply:
                return json.loads(reply.read())
