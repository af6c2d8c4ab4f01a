"""What the scripted direct APIs share. A step has the keys of a scripted Ollama's, and also:

raw     the body's bytes, as they are
"""

import itertools
import json
import time
from abc import abstractmethod
from collections.abc import Iterator
from typing import Any, ClassVar
from urllib.parse import parse_qs, urlsplit

from .profile import Profile
from .server import Exchange, ScriptedServer, Step, words

FAULT = "the runner stopped"
SERIAL = itertools.count(1)


class RefusalError(Exception):
    def __init__(self, message: str, status: int = 400) -> None:
        super().__init__(message)
        self.status = status


def require(condition: object, rule: str) -> None:
    if not condition:
        raise RefusalError(rule)


def page_token(exchange: Exchange, name: str) -> str:
    return parse_qs(urlsplit(exchange.path).query).get(name, [""])[0]


def calls_in(step: Step) -> Iterator[tuple[str, str, str]]:
    """Each call's new id, name and arguments. Arguments that are text are sent as they are."""
    for name, arguments in step.get("calls", []):
        text = arguments if isinstance(arguments, str) else json.dumps(arguments, ensure_ascii=False)
        yield f"call_{next(SERIAL)}", name, text


def text_of(content: Any) -> str:
    return content if isinstance(content, str) else "".join(part.get("text", "") for part in content)


def require_answered(calls: list[str], results: list[str]) -> None:
    require(calls == results, "every tool call needs exactly one result, right after it")


class ScriptedApi(ScriptedServer):
    provider: ClassVar[str]
    base = "/v1"
    chat_path: ClassVar[str]
    key_header, key_prefix, key_status = "Authorization", "Bearer ", 401
    unknown_model = "The model `{}` does not exist"
    overflow = "Your input exceeds the context window of this model."
    line_end = b"\n"

    def __init__(self) -> None:
        super().__init__()
        self.key: str | None = f"sk-scripted-{self.provider}-0123456789abcdef"
        self.has_catalog = True
        self.models = ["scripted", "scripted-mini"]

    def connect(self, cere: Profile) -> None:
        cere.ok("config", "set", f"{self.provider}.url", self.url)
        cere.ok("config", "set", f"{self.provider}.model", "scripted")
        cere.run("key", "set", self.provider, piped=f"{self.key}\n".encode()).check_returncode()

    @abstractmethod
    def catalog(self, exchange: Exchange) -> Step: ...
    @abstractmethod
    def check(self, exchange: Exchange, body: Any) -> None: ...
    @abstractmethod
    def events(self, step: Step) -> Iterator[Step | str]: ...
    @abstractmethod
    def spoken(self, body: Any) -> list[Step]:
        """A request's messages, each with its text as content, and the role user, assistant or tool."""

    def last_body(self) -> Any:
        return self.bodies(self.chat_path)[-1]

    def model_of(self, _path: str, body: Any) -> str:
        return str(body["model"])

    def chats(self) -> list[list[tuple[str, str]]]:
        return [[(each["role"], each["content"]) for each in self.spoken(body)] for body in self.bodies(self.chat_path)]

    def serve(self, exchange: Exchange, path: str, body: Any) -> None:
        try:
            given = exchange.headers.get(self.key_header, "")
            if given != (self.key_prefix + self.key if self.key else ""):
                raise RefusalError(f"Incorrect API key provided: {given}", self.key_status)
            if path == f"{self.base}/models" and self.has_catalog:
                exchange.reply(self.catalog(exchange))
            elif path.startswith(self.base) and path.endswith(self.chat_path):
                self.chat(exchange, path, body)
            else:
                raise RefusalError("Not Found", 404)
        except RefusalError as refusal:
            exchange.reply({"error": {"message": str(refusal)}}, refusal.status)

    def chat(self, exchange: Exchange, path: str, body: Any) -> None:
        if (model := self.model_of(path, body)) not in self.models:
            raise RefusalError(self.unknown_model.format(model), 404)
        self.check(exchange, body)
        step = self.next_step(self.spoken(body))
        if "status" in step:
            exchange.reply({"error": {"message": step.get("error", FAULT)}}, step["status"], step.get("headers"))
        else:
            exchange.stream("text/event-stream", [step["raw"]] if "raw" in step else self.encode(step))

    def encode(self, step: Step) -> Iterator[bytes]:
        for event in self.events(step):
            data = event if isinstance(event, str) else json.dumps(event, ensure_ascii=False)
            name = f"event: {event['type']}\n" if isinstance(event, dict) and "type" in event else ""
            frame = f"{name}data: {data}\n\n".encode().replace(b"\n", self.line_end)
            if not step.get("bytewise"):
                yield frame
                continue
            for at in range(len(frame)):
                time.sleep(0.0002)
                yield frame[at : at + 1]
        if step.get("ending") == "hang":
            self.closing.wait()

    def pieces(self, step: Step) -> Iterator[str]:
        for word in words(step.get("text", "")):
            self.closing.wait(step.get("delay", 0))
            yield word
