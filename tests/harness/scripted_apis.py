"""The direct APIs, scripted, with the rules that their documentation gives. A step has the keys of a scripted
Ollama's, and also:

raw     the body's bytes, as they are
"""

import json
import time
from abc import abstractmethod
from collections.abc import Iterator
from typing import Any, ClassVar
from urllib.parse import parse_qs, urlsplit

from .profile import Profile
from .server import Exchange, ScriptedServer, Step, words

FAULT = "the runner stopped"


class RefusalError(Exception):
    def __init__(self, message: str, status: int = 400) -> None:
        super().__init__(message)
        self.status = status


def require(condition: object, rule: str) -> None:
    if not condition:
        raise RefusalError(rule)


def page_token(exchange: Exchange, name: str) -> str:
    return parse_qs(urlsplit(exchange.path).query).get(name, [""])[0]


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

    def spoken(self, body: Any) -> list[Step]:
        """A request's messages, each with a role and a content."""
        return list(body["messages"])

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


class ScriptedOpenAi(ScriptedApi):
    provider, chat_path = "openai", "/responses"

    def catalog(self, _exchange: Exchange) -> Step:
        return {"object": "list", "data": [{"id": name} for name in [*self.models, "text-embedding-3-small"]]}

    def spoken(self, body: Any) -> list[Step]:
        return list(body["input"])

    def check(self, _exchange: Exchange, body: Any) -> None:
        require(body.keys() <= {"model", "input", "stream", "store", "instructions"}, "Unknown parameter")
        require(body.get("store") is False and body.get("stream"), "this server stores nothing, and only streams")
        require(all("id" not in item for item in body["input"]), "Items are not persisted when store is false")

    def events(self, step: Step) -> Iterator[Step | str]:
        yield {"type": "response.created", "response": {"status": "in_progress", "error": None}}
        if "think" in step:
            yield {"type": "response.output_item.added", "item": {"type": "reasoning"}}
            yield {"type": "response.reasoning_summary_text.delta", "delta": step["think"]}
        yield {"type": "response.output_item.added", "item": {"type": "message"}}
        for piece in self.pieces(step):
            yield {"type": "response.output_text.delta", "delta": piece}
        yield {"type": "response.output_text.done", "text": step.get("text", "")}
        endings: dict[str, Step] = {
            "done": {"status": "completed"},
            "length": {"status": "incomplete", "incomplete_details": {"reason": "max_output_tokens"}},
            "filtered": {"status": "incomplete", "incomplete_details": {"reason": "content_filter"}},
            "error": {"status": "failed", "error": {"code": "server_error", "message": FAULT}},
        }
        if response := endings.get(step.get("ending", "done")):
            yield {"type": f"response.{response['status']}", "response": response}


class ScriptedAnthropic(ScriptedApi):
    provider, chat_path = "anthropic", "/messages"
    key_header, key_prefix = "x-api-key", ""
    unknown_model = "model: {}"
    overflow = "prompt is too long: 210000 tokens > 200000 maximum"

    def catalog(self, exchange: Exchange) -> Step:
        after = page_token(exchange, "after_id")
        at = self.models.index(after) + 1 if after else 0
        limits = {"max_tokens": None if at else 64000, "max_input_tokens": None if at else 200000}
        model = {"type": "model", "id": self.models[at], "display_name": self.models[at].title(), **limits}
        return {"data": [model], "has_more": at + 1 < len(self.models), "last_id": model["id"]}

    def check(self, exchange: Exchange, body: Any) -> None:
        require(exchange.headers.get("anthropic-version") == "2023-06-01", "anthropic-version: header is required")
        require(body.keys() <= {"model", "messages", "max_tokens", "stream", "system"}, "Extra inputs")
        require(0 < body.get("max_tokens", 0) <= 64000, "max_tokens: out of range")
        require(body["messages"][0]["role"] == body["messages"][-1]["role"] == "user", "messages: wrong role")
        require(all(each["content"].strip() for each in body["messages"]), "text must not be white space alone")

    def events(self, step: Step) -> Iterator[Step | str]:
        yield {"type": "message_start", "message": {"role": "assistant", "content": [], "stop_reason": None}}
        yield {"type": "ping"}
        if "think" in step:
            yield {"type": "content_block_start", "content_block": {"type": "thinking", "thinking": ""}}
            yield {"type": "content_block_delta", "delta": {"type": "thinking_delta", "thinking": step["think"]}}
            yield {"type": "content_block_delta", "delta": {"type": "signature_delta", "signature": "c2ln"}}
            yield {"type": "content_block_stop"}
        yield {"type": "content_block_start", "content_block": {"type": "text", "text": ""}}
        for piece in self.pieces(step):
            yield {"type": "content_block_delta", "delta": {"type": "text_delta", "text": piece}}
        ending = step.get("ending", "done")
        if ending == "error":
            yield {"type": "error", "error": {"type": "overloaded_error", "message": FAULT}}
        elif reason := {"done": "end_turn", "length": "max_tokens", "filtered": "refusal"}.get(ending):
            yield {"type": "content_block_stop"}
            yield {"type": "message_delta", "delta": {"stop_reason": reason}}
            yield {"type": "message_stop"}


class ScriptedGoogle(ScriptedApi):
    provider, base, chat_path = "google", "/v1beta", ":streamGenerateContent"
    key_header, key_prefix, key_status = "x-goog-api-key", "", 400
    unknown_model = "models/{} is not found for API version v1beta"
    overflow = "The input token count (2000000) exceeds the maximum number of tokens allowed (1048576)."
    line_end = b"\r\n"

    def catalog(self, exchange: Exchange) -> Step:
        listed = [
            {"name": f"models/{name}", "inputTokenLimit": 1048576, "supportedGenerationMethods": ["generateContent"]}
            for name in self.models
        ]
        token = "a+b/c=="
        if page_token(exchange, "pageToken") == token:
            return {"models": listed[1:]}
        embedder = {"name": "models/vectors", "supportedGenerationMethods": ["embedContent"]}
        return {"models": [listed[0], embedder], "nextPageToken": token}

    def model_of(self, path: str, _body: Any) -> str:
        return path.removeprefix(f"{self.base}/models/").removesuffix(self.chat_path)

    def spoken(self, body: Any) -> list[Step]:
        return [
            {"role": each["role"].replace("model", "assistant"), "content": each["parts"][0]["text"]}
            for each in body["contents"]
        ]

    def check(self, exchange: Exchange, body: Any) -> None:
        require(exchange.path.endswith("?alt=sse"), "this server only sends events")
        require(body.keys() <= {"contents", "systemInstruction", "generationConfig"}, "Unknown name")
        require(all(each["role"] in ("user", "model") for each in body["contents"]), "Please use a valid role")

    def events(self, step: Step) -> Iterator[Step | str]:
        def chunk(part: Step, **more: str) -> Step:
            return {"candidates": [{"content": {"role": "model", "parts": [part]}, **more}]}

        if "think" in step:
            yield chunk({"text": step["think"], "thought": True})
        for piece in self.pieces(step):
            yield chunk({"text": piece})
        ending = step.get("ending", "done")
        if ending == "error":
            yield {"error": {"code": 500, "message": FAULT, "status": "INTERNAL"}}
        elif reason := {"done": "STOP", "length": "MAX_TOKENS", "filtered": "SAFETY"}.get(ending):
            yield chunk({"text": "", "thoughtSignature": "c2ln"}, finishReason=reason)


class ScriptedCompatible(ScriptedApi):
    provider, chat_path = "compatible", "/chat/completions"
    overflow = "the request exceeds the available context size, try increasing it"

    def __init__(self) -> None:
        super().__init__()
        self.facts: Step = {}

    def catalog(self, _exchange: Exchange) -> Step:
        return {"data": [{"id": name, **self.facts} for name in [*self.models, "nomic-embed-text"]]}

    def check(self, _exchange: Exchange, body: Any) -> None:
        require(body.keys() <= {"model", "messages", "stream", "max_tokens"}, "Extra inputs are not permitted")
        roles = [each["role"] for each in body["messages"] if each["role"] != "system"]
        require(roles == ["user", "assistant"] * (len(roles) // 2) + ["user"], "Conversation roles must alternate")

    def events(self, step: Step) -> Iterator[Step | str]:
        def chunk(reason: str | None = None, **delta: Any) -> Step:
            return {"choices": [{"index": 0, "delta": delta, "finish_reason": reason}]}

        yield chunk(role="assistant", content=None)
        if "think" in step:
            yield chunk(reasoning_content=step["think"])
        for piece in self.pieces(step):
            yield chunk(content=piece)
        ending = step.get("ending", "done")
        if ending == "error":
            yield {"error": {"code": 502, "message": FAULT}, **chunk("error", content="")}
            yield "[DONE]"
        elif reason := {"done": "stop", "length": "length", "filtered": "content_filter"}.get(ending):
            yield chunk(reason)
            yield "[DONE]"


APIS: dict[str, type[ScriptedApi]] = {
    api.provider: api for api in (ScriptedOpenAi, ScriptedAnthropic, ScriptedGoogle, ScriptedCompatible)
}
