"""A private Cere: its own home, state, runtime folder and environment."""

import contextlib
import json
import os
import shlex
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeVar

from .stalls import LONGEST_SECONDS

ROOT = Path(__file__).resolve().parents[2]
BIN = Path(os.environ.get("CERE_BUILD", ROOT / "build")).resolve() / "bin"
T = TypeVar("T")
# How many times longer things may take, as under emulation.
PATIENCE = float(os.environ.get("CERE_TEST_PATIENCE", "1"))


def wait_for(probe: Callable[[], T | None], limit: float = 30) -> T:
    """Gives the first truthy result of `probe`. The limit only keeps a failure from hanging."""
    deadline = time.monotonic() + limit * PATIENCE
    while not (found := probe()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"still waiting at {probe.__code__.co_filename}:{probe.__code__.co_firstlineno}")
        time.sleep(0.02)
    return found


def is_alive(pid: int) -> bool:
    """A process keeps its sockets until its last thread has ended."""
    try:
        status = Path(f"/proc/{pid}/status").read_text()
        return "State:\tZ" not in status or "Threads:\t1\n" not in status
    except OSError:
        return False


def freeze(pid: int) -> None:
    """Its other threads run on until one of them has taken the signal."""
    if "CERE_TEST_STALLS" in os.environ:  # A stall that has begun would thaw it again.
        os.kill(pid, signal.SIGSTOP)
        time.sleep(2 * LONGEST_SECONDS)
    os.kill(pid, signal.SIGSTOP)
    wait_for(lambda: all("State:\tT" in each.read_text() for each in Path(f"/proc/{pid}/task").glob("*/status")))


@contextlib.contextmanager
def frozen(pid: int) -> Iterator[None]:
    freeze(pid)
    try:
        yield
    finally:
        os.kill(pid, signal.SIGCONT)


def children_of(pid: int) -> list[int]:
    found = []
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with contextlib.suppress(OSError):
            if int(stat.read_text().rpartition(")")[2].split()[1]) == pid:
                found.append(int(stat.parent.name))
    return found


class RpcError(Exception):
    pass


class Connection:
    """A JSON-RPC client that shares no code with Cere's."""

    def __init__(self, path: Path) -> None:
        self.socket = socket.socket(socket.AF_UNIX)
        self.socket.settimeout(60 * PATIENCE)
        self.socket.connect(str(path))
        self.lines = self.socket.makefile("rb")
        self.backlog: list[Any] = []
        self.last_id = 0

    def read(self) -> Any:
        line = self.lines.readline()
        if not line:
            raise ConnectionError("the connection was closed")
        return json.loads(line)

    def write(self, message: str) -> None:
        self.socket.sendall(message.encode() + b"\n")

    def send(self, method: str, /, **params: Any) -> None:
        self.last_id += 1
        self.write(json.dumps({"jsonrpc": "2.0", "id": self.last_id, "method": method, "params": params}))

    def call(self, method: str, /, **params: Any) -> Any:
        self.send(method, **params)
        return self.reply()

    def reply(self) -> Any:
        """To the latest request."""
        while (message := self.read()).get("id") != self.last_id:
            self.backlog.append(message)
        if "error" in message:
            raise RpcError(message["error"]["message"])
        return message["result"]

    def events(self) -> Iterator[Any]:
        while True:
            yield self.backlog.pop(0) if self.backlog else self.read()

    def close(self) -> None:
        self.lines.close()
        self.socket.close()


class Profile:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.home, self.state, self.runtime = root / "home", root / "state", root / "run"
        self.project, self.scripts = self.home / "code" / "lantern", root / "scripts"
        for folder in (self.project, self.scripts, root / "tmp", root / "bin"):
            folder.mkdir(parents=True, exist_ok=True)
        self.env = {
            "HOME": str(self.home),
            "TMPDIR": str(root / "tmp"),
            "PATH": "/usr/bin:/bin",
            "LANG": "C.UTF-8",
            "CERE_STATE_DIR": str(self.state),
            "CERE_RUNTIME_DIR": str(self.runtime),
            # So that no agent or server of the machine's own is ever found.
            "CERE_CODEX_BIN": str(root / "bin" / "codex"),
            "CERE_CLAUDE_BIN": str(root / "bin" / "claude"),
            "CERE_ANTIGRAVITY_BIN": str(root / "bin" / "agy"),
            "DBUS_SESSION_BUS_ADDRESS": "disabled:",
            "DBUS_SYSTEM_BUS_ADDRESS": "disabled:",
            "STANDIN_SCRIPTS": str(self.scripts),
            **{
                name: f"{value}:log_path={root}/sanitizer"
                for name, value in os.environ.items()
                if name.endswith("SAN_OPTIONS")
            },
        }
        # Bound and not listening, so that a connection to it is refused.
        self.closed_port = socket.socket()
        self.closed_port.bind(("127.0.0.1", 0))
        self.env["CERE_OLLAMA_HOST"] = f"127.0.0.1:{self.closed_port.getsockname()[1]}"
        # So that no query is ever aimed at a real search engine.
        self.env["CERE_SEARCH_MIRROR"] = f"http://127.0.0.1:{self.closed_port.getsockname()[1]}"

    def install_standin(self, name: str, path: Path | None = None) -> Path:
        launcher = path or self.root / "bin" / name
        launcher.parent.mkdir(parents=True, exist_ok=True)
        command = shlex.join([sys.executable, "-B", "-m", "harness.standin_agent", name])
        launcher.write_text(f'#!/bin/sh\nexport PYTHONPATH={shlex.quote(str(ROOT / "tests"))}\nexec {command} "$@"\n')
        launcher.chmod(0o755)
        return launcher

    def install_agent(self, kind: str) -> str:
        """Sets up a stand-in for codex, claude, acp, agy or agy-print, and gives its provider's id."""
        launcher = self.install_standin(kind.removesuffix("-print"))
        if kind == "agy-print":
            self.env["STANDIN_VERSION"] = "1.2.0"
        if kind == "acp":
            self.ok("config", "set", "acp.agents", json.dumps([f"standin = {launcher}"]))
        return {"acp": "standin", "agy": "antigravity", "agy-print": "antigravity"}.get(kind, kind)

    def script(self, tag: str, *steps: dict[str, Any]) -> str:
        """Gives the words that make a stand-in agent follow `steps`."""
        (self.scripts / f"{tag}.json").write_text(json.dumps(steps))
        return f"[[{tag}]]"

    def standin_log(self) -> list[Any]:
        log = self.scripts / "log.jsonl"
        return [json.loads(line) for line in log.read_text().splitlines()] if log.exists() else []

    def start(self, *arguments: str, **options: Any) -> "subprocess.Popen[str]":
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        return subprocess.Popen(
            [BIN / "cere", *arguments], env=self.env, cwd=self.project, text=True, **pipes | options
        )

    def run(self, *arguments: str, piped: bytes = b"") -> "subprocess.CompletedProcess[str]":
        command = [str(BIN / "cere"), *arguments]
        done = subprocess.run(
            command, env=self.env, cwd=self.project, input=piped, capture_output=True, timeout=90, check=False
        )
        return subprocess.CompletedProcess(command, done.returncode, done.stdout.decode(), done.stderr.decode())

    def ok(self, *arguments: str) -> str:
        done = self.run(*arguments)
        if done.returncode != 0:
            raise RuntimeError(f"cere {' '.join(arguments)}: {done.stderr}")
        return done.stdout

    def json(self, *arguments: str) -> Any:
        return json.loads(self.ok(*arguments, "--json"))

    def connect(self, service: str = "broker") -> Connection:
        if service == "broker":
            self.ok("status")
        return Connection(self.runtime / f"{service}.sock")

    def rpc(self, method: str, **params: Any) -> Any:
        with contextlib.closing(self.connect()) as connection:
            return connection.call(method, **params)

    def interface(self) -> Any:
        with contextlib.closing(self.connect("interface")) as connection:
            return connection.call("interface.status")

    def broker_pid(self) -> int:
        return int(self.json("status")["broker"]["pid"])

    def kill_broker(self) -> None:
        pid = self.broker_pid()
        os.kill(pid, signal.SIGKILL)
        wait_for(lambda: not is_alive(pid))

    def begin(self, provider: str, text: str) -> str:
        """Starts a conversation and its first turn, and does not wait."""
        conversation = self.rpc("conversation.create", provider=provider, project=str(self.project), trust=True)["id"]
        self.rpc("conversation.send", conversation=conversation, text=text)
        return str(conversation)

    def state_of(self, conversation: str) -> str:
        return str(self.rpc("conversation.get", conversation=conversation)["state"])

    def settle(self, conversation: str) -> str:
        """Waits for the turn to end, and gives its state."""
        wait_for(lambda: self.state_of(conversation) not in ("working", "waiting"), 60)
        return self.state_of(conversation)

    def next_approval(self) -> Any:
        return wait_for(lambda: self.json("pending"), 60)[0]

    def said(self, conversation: str, role: str = "assistant") -> list[str]:
        return [message["text"] for message in self.json("transcript", conversation) if message["role"] == role]

    def close(self) -> None:
        self.run("quit")
        self.closed_port.close()
        if reports := [path.read_text(errors="replace") for path in self.root.glob("sanitizer.*")]:
            raise RuntimeError(reports[0])
