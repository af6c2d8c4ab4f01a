"""Scripted servers and helpers for project memory."""

import functools
import hashlib
import json
import random
import re
from pathlib import Path
from typing import Any

from .profile import Profile, wait_for
from .scripted_ollama import ScriptedOllama
from .server import Exchange, ScriptedServer

DIMENSIONS = 768
MARKER_ENDING = 12
MARKER = re.compile(rb"qz[0-9a-f]{10}")
SYNONYMS = {"car": "automobile", "mend": "repair"}


@functools.cache
def word_vector(word: str) -> list[int]:
    return [byte - 128 for byte in random.Random(SYNONYMS.get(word, word)).randbytes(DIMENSIONS)]


def scripted_vector(text: str) -> list[int]:
    """The sum of a fixed random vector for each word, which its synonyms share."""
    words = re.findall(r"[a-z]{3,}", text.lower().partition(": ")[2]) or [""]
    return [sum(column) for column in zip(*map(word_vector, words), strict=True)]


class MemoryOllama(ScriptedOllama):
    """Also embeds, and answers an extraction with `facts[passage]`."""

    def __init__(self) -> None:
        super().__init__()
        self.embedding_hangs = False
        self.facts: dict[str, list[Any]] = {}

    def serve(self, exchange: Exchange, path: str, body: Any) -> None:
        if path == "/api/embed" and self.embedding_hangs:
            self.closing.wait()
        elif path == "/api/embed" and any("POISON" in text for text in body["input"]):
            exchange.reply({"error": "the input length exceeds the context length"}, 400)
        elif path == "/api/embed":
            exchange.reply({"embeddings": [scripted_vector(text) for text in body["input"]]})
        elif path == "/api/chat" and "format" in body:
            facts = self.facts.get(body["messages"][-1]["content"], [])
            exchange.reply({"message": {"content": json.dumps({"facts": facts})}, "done": True})
        else:
            super().serve(exchange, path, body)

    def last_chat(self) -> str:
        body = [each for each in self.bodies("/api/chat") if "format" not in each][-1]
        return "\n".join(message["content"] for message in body["messages"])


class AnyVerbExchange(Exchange):
    do_PUT = do_DELETE = Exchange.do_GET  # noqa: N815


class ScriptedQdrant(ScriptedServer):
    """The calls that Cere makes, written from Qdrant's API reference. No real Qdrant has checked it."""

    key = "scripted-key"

    def __init__(self) -> None:
        super().__init__()
        self.RequestHandlerClass = AnyVerbExchange
        self.collections: dict[str, dict[str, Any]] = {}
        self.sizes: dict[str, int] = {}
        self.down = False
        self.planted: list[str] = []  # Ids that every search gives, as a stale server might.

    def ids(self) -> set[str]:
        return {each for points in list(self.collections.values()) for each in list(points)}

    def serve(self, exchange: Exchange, path: str, body: Any) -> None:
        name, _, rest = path.removeprefix("/collections/").partition("/")
        call = exchange.command, rest
        if self.down or exchange.headers["api-key"] != self.key:
            exchange.reply({"status": {"error": "refused"}}, 503 if self.down else 401)
        elif (call == ("PUT", "")) == (name in self.collections):
            exchange.reply({"status": {"error": name}}, 409 if name in self.collections else 404)
        else:
            exchange.reply({"result": self.carry_out(call, name, body), "status": "ok", "time": 0})

    def carry_out(self, call: tuple[str, str], name: str, body: Any) -> Any:
        points = self.collections.setdefault(name, {})
        if call == ("PUT", ""):
            self.sizes[name] = body["vectors"]["size"]
            return True
        if call == ("DELETE", ""):
            del self.collections[name]
            return True
        if call == ("POST", "points/query"):
            scope = body["filter"]["must"][0]["match"]["value"]
            found = [each for each in points.values() if each["payload"]["scope"] == scope]
            found.sort(key=lambda each: -sum(a * b for a, b in zip(each["vector"], body["query"], strict=True)))
            return {"points": [{"id": each} for each in self.planted + [one["id"] for one in found[: body["limit"]]]]}
        if call == ("PUT", "points"):
            points |= {each["id"]: each for each in body["points"] if len(each["vector"]) == self.sizes[name]}
        elif call == ("POST", "points/delete"):
            for each in body["points"]:
                points.pop(each, None)
        return {"operation_id": 1, "status": "completed"}


class Memory:
    """A profile's memory, turned on, for the profile's present project."""

    def __init__(self, cere: Profile) -> None:
        self.cere = cere
        self.set("enabled", "true")

    def set(self, key: str, value: str) -> None:
        self.cere.ok("config", "set", f"memory.{key}", value)

    def call(self, method: str, **params: Any) -> Any:
        return self.cere.rpc(f"memory.{method}", project=str(self.cere.project), **params)

    def add(self, text: str, *options: str) -> str:
        return self.cere.ok("memory", "add", text, *options).strip()

    def write(self, rows: list[Any]) -> Path:
        path = self.cere.root / "rows.jsonl"
        path.write_text("".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows))
        return path

    def load(self, rows: list[Any]) -> Any:
        return self.cere.json("memory", "import", str(self.write(rows)))

    def recall(self, text: str, *options: str) -> list[str]:
        return [item["text"] for item in self.cere.json("memory", "recall", text, *options)]

    def service(self, name: str) -> Any:
        return next(each for each in self.call("status")["services"] if each["name"] == name)

    def catch_up(self, name: str, limit: float = 60) -> None:
        wait_for(lambda: not (each := self.service(name))["pending"] and not each["failing"], limit)

    def state(self, subject: str, predicate: str, value: str, **more: Any) -> str:
        claim = {"subject": subject, "subjectType": "component", "predicate": predicate, "object": value}
        return str(self.call("state", claim={**claim, "quote": f"{subject} {predicate} {value}", **more})["id"])

    def traces(self, markers: list[str]) -> list[str]:
        """The files that still have any of `markers`. Endings are sought, as an index may share beginnings."""
        endings = {marker[-MARKER_ENDING:].encode() for marker in markers}
        files = [path for top in (self.cere.state, self.cere.runtime) for path in top.rglob("*") if path.is_file()]
        return [path.name for path in files if not endings.isdisjoint(MARKER.findall(path.read_bytes().lower()))]


def marker(seed: object) -> str:
    """A word that occurs nowhere by chance."""
    return "markqz" + hashlib.sha256(str(seed).encode()).hexdigest()[:10]
