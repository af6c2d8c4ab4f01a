"""Ollama's native API, scripted. A step's keys:

text, think, delay, bytewise    the streamed reply
calls                           tool calls, as (name, arguments) pairs; "scripted-tools" is offered tools
ending                          "done" (the default), "length", "error", "cut" or "hang"
status, error, headers          refuse the request
"""

import json
import time
from collections.abc import Iterator
from typing import Any

from .server import Exchange, ScriptedServer, Step, words


class ScriptedOllama(ScriptedServer):
    provider = "ollama"
    overflow = "the input length exceeds the context length"

    def __init__(self) -> None:
        super().__init__()
        self.context_length = 131072
        self.models: dict[str, Step] = {
            "nomic-embed-text:latest": {"capabilities": ["embedding"]},
            "scripted-large:cloud": {"capabilities": ["completion"], "remote_host": "https://cloud.invalid"},
            "scripted:latest": {"capabilities": ["completion"]},
            "scripted-tools:latest": {"capabilities": ["completion", "tools", "vision"]},
        }

    def serve(self, exchange: Exchange, path: str, body: Any) -> None:
        name = body.get("model", "")
        model = self.models.get(name) or self.models.get(f"{name}:latest")
        if path.endswith("/api/version"):
            exchange.reply({"version": "scripted"})
        elif path.endswith("/api/tags"):
            exchange.reply({"models": [{"name": name, "model": name} for name in self.models]})
        elif not path.endswith(("/api/show", "/api/chat")):
            super().serve(exchange, path, body)
        elif model is None:
            exchange.reply({"error": f"model '{name}' not found"}, 404)
        elif path.endswith("/api/show"):
            exchange.reply({**model, "model_info": {"llama.context_length": self.context_length}})
        elif lacking := self.lacking(body, model["capabilities"]):
            exchange.reply({"error": f"{name} does not support {lacking}"}, 400)
        elif "status" in (step := self.next_step(body["messages"])):
            exchange.reply({"error": step.get("error", "scripted failure")}, step["status"], step.get("headers"))
        else:
            exchange.stream("application/x-ndjson", self.encode(step))

    def lacking(self, body: Any, capabilities: list[str]) -> str:
        used = {"tools": "tools" in body, "vision": any("images" in each for each in body["messages"])}
        return next((name for name, is_used in used.items() if is_used and name not in capabilities), "")

    def spoken(self, body: Any) -> list[Step]:
        return [each for each in body["messages"] if each["role"] != "system"]

    def last_body(self) -> Any:
        return self.bodies("/api/chat")[-1]

    def chats(self) -> list[list[tuple[str, str]]]:
        return [[(each["role"], each["content"]) for each in self.spoken(body)] for body in self.bodies("/api/chat")]

    def encode(self, step: Step) -> Iterator[bytes]:
        for chunk in self.chunks(step):
            line = json.dumps(chunk, ensure_ascii=False).encode() + b"\n"
            if not step.get("bytewise"):
                yield line
                continue
            for at in range(len(line)):
                time.sleep(0.0005)
                yield line[at : at + 1]

    def chunks(self, step: Step) -> Iterator[Step]:
        if "think" in step:
            yield {"message": {"role": "assistant", "content": "", "thinking": step["think"]}, "done": False}
        for word in words(step.get("text", "")):
            self.closing.wait(step.get("delay", 0))
            yield {
                "message": {"role": "assistant", "content": word.replace("{clock}", str(time.monotonic_ns()))},
                "done": False,
            }
        for name, arguments in step.get("calls", []):
            call = {"function": {"name": name, "arguments": arguments}}
            yield {"message": {"role": "assistant", "content": "", "tool_calls": [call]}, "done": False}
        ending = step.get("ending", "done")
        if ending == "hang":
            self.closing.wait()
        elif ending == "error":
            yield {"error": "the runner stopped"}
        elif ending != "cut":
            yield {
                "message": {"role": "assistant", "content": ""},
                "done": True,
                "done_reason": ending.replace("done", "stop"),
                "prompt_eval_count": 100,
                "eval_count": 10,
            }
