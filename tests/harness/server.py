"""The loopback HTTP server under every scripted model."""

import contextlib
import json
import random
import re
import threading
from collections.abc import Iterable
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from .damage import damaged_line

Step = dict[str, Any]


def words(text: str) -> list[str]:
    return re.findall(r"\s*\S+\s*", text)


class Exchange(BaseHTTPRequestHandler):
    server: "ScriptedServer"
    disable_nagle_algorithm = True

    def log_message(self, *_: Any) -> None:
        pass

    def record(self, body: Any) -> None:
        headers = {name.title(): value for name, value in self.headers.items()}  # Their case varies with Qt.
        self.server.requests.append({"path": self.path, "headers": headers, "body": body})

    def do_GET(self) -> None:
        raw = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        body = json.loads(raw or "{}")
        self.record(body)
        with contextlib.suppress(ConnectionError):
            self.server.serve(self, self.path.partition("?")[0], body)

    do_POST = do_GET  # noqa: N815

    def stream(self, kind: str, pieces: Iterable[bytes], status: int = 200, headers: Step | None = None) -> None:
        self.send_response(status)
        for name, value in {"Content-Type": kind, **(headers or {})}.items():
            self.send_header(name, value)
        self.end_headers()
        for piece in pieces:
            self.wfile.write(damaged_line(piece, self.server.damage) if self.server.damage else piece)

    def reply(self, value: Any, status: int = 200, headers: Step | None = None) -> None:
        self.stream("application/json", [json.dumps(value).encode()], status, headers)


class ScriptedServer(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), Exchange)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests: list[Any] = []
        self.scripts: dict[str, list[Step]] = {}
        self.default: Step = {"text": "ok"}
        self.damage: random.Random | None = None
        self.closing = threading.Event()
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def serve(self, exchange: Exchange, path: str, body: Any) -> None:
        exchange.reply({"error": f"{path} is not scripted", "request": body}, 404)

    def script(self, tag: str, *steps: Step) -> str:
        """Gives the words that make the next requests take `steps`, one each."""
        self.scripts[tag] = list(steps)
        return f"[[{tag}]]"

    def next_step(self, history: list[Any]) -> Step:
        """Follows the newest tag in the user's messages."""
        asked = json.dumps(
            [entry for entry in history if entry.get("role") == "user" or entry.get("type") == "agent_message"]
        )
        steps = self.scripts.get(["", *re.findall(r"\[\[([\w-]+)\]\]", asked)][-1])
        return steps.pop(0) if steps else self.default

    def bodies(self, path: str) -> list[Any]:
        return [request["body"] for request in self.requests if request["path"].partition("?")[0].endswith(path)]

    def close(self) -> None:
        self.closing.set()
        self.shutdown()
        self.server_close()
