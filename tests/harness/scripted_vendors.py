"""The vendors' streaming routes, scripted, so that the real agents run offline. A step's keys:

text, delay     the streamed reply
tool, args      a tool call; text arguments make a Responses custom-tool call
namespace       the Responses namespace of that tool
status          refuse the request
"""

import itertools
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from .server import Exchange, ScriptedServer, Step, words


def code_step(tool: str, arguments: Any) -> Step:
    """Codex's models reach their tools through one JavaScript tool."""
    return {"tool": "exec", "args": f"text(await tools.{tool}({json.dumps(arguments)}))"}


def run_step(agent: str, command: str) -> Step:
    if agent == "claude":
        return {"tool": "Bash", "args": {"command": command, "description": "May I?"}}
    return code_step(
        "exec_command", {"cmd": command, "sandbox_permissions": "require_escalated", "justification": "May I?"}
    )


def edit_steps(agent: str, path: Path) -> list[Step]:
    if agent == "claude":
        edit = {"file_path": str(path), "old_string": "old", "new_string": "new"}
        return [{"tool": "Read", "args": {"file_path": str(path)}}, {"tool": "Edit", "args": edit}]
    return [code_step("apply_patch", f"*** Begin Patch\n*** Update File: {path.name}\n@@\n-old\n+new\n*** End Patch\n")]


class ScriptedVendors(ScriptedServer):
    serial = itertools.count(1)

    def serve(self, exchange: Exchange, path: str, body: Any) -> None:
        if path.endswith("/count_tokens"):
            exchange.reply({"input_tokens": 100})
            return
        if path.endswith(":streamGenerateContent"):
            chunks = self.contents(self.next_step(body["contents"]))
            exchange.stream("text/event-stream", (f"data: {json.dumps(chunk)}\n\n".encode() for chunk in chunks))
            return
        if not path.endswith(("/responses", "/messages")):
            super().serve(exchange, path, body)
            return
        # A request for a title quotes the prompt. Claude Code's offers no tools, and Codex's asks for JSON.
        is_aside = ("messages" in body and not body.get("tools")) or "format" in body.get("text", {})
        step = self.default if is_aside else self.next_step(body.get("input") or body["messages"])
        if "status" in step:
            exchange.reply(
                {"type": "error", "error": {"type": "api_error", "message": "scripted failure"}}, step["status"]
            )
            return
        events = self.responses(step) if path.endswith("/responses") else self.messages(step, body["model"])
        exchange.stream(
            "text/event-stream", (f"event: {event['type']}\ndata: {json.dumps(event)}\n\n".encode() for event in events)
        )

    def last_body(self) -> Any:
        """The newest request that is part of a conversation."""
        return [each["body"] for each in self.requests if each["body"].get("tools") or each["body"].get("input")][-1]

    def contents(self, step: Step) -> Iterator[Step]:
        def candidate(part: Step, **more: str) -> Step:
            return {"candidates": [{"content": {"role": "model", "parts": [part]}, **more}]}

        for word in self.paced(step) if "text" in step else []:
            yield candidate({"text": word})
        last: Step
        last = {"functionCall": {"name": step["tool"], "args": step["args"]}} if "tool" in step else {"text": ""}
        yield {
            **candidate(last, finishReason="STOP"),
            "usageMetadata": {"promptTokenCount": 100, "candidatesTokenCount": 10},
        }

    def new_id(self, prefix: str) -> str:
        return f"{prefix}_{next(self.serial)}"

    def paced(self, step: Step) -> Iterator[str]:
        for word in words(step["text"]):
            self.closing.wait(step.get("delay", 0))
            yield word

    def responses(self, step: Step) -> Iterator[Step]:
        reply = {"id": self.new_id("resp")}
        yield {"type": "response.created", "response": reply}
        if "text" in step:
            item: Step = {"type": "message", "id": self.new_id("msg"), "role": "assistant", "content": []}
            yield {"type": "response.output_item.added", "item": item}
            for word in self.paced(step):
                yield {"type": "response.output_text.delta", "item_id": item["id"], "delta": word}
            yield {
                "type": "response.output_item.done",
                "item": {**item, "content": [{"type": "output_text", "text": step["text"]}]},
            }
        if "tool" in step:
            call = {"call_id": self.new_id("call"), "name": step["tool"], "namespace": step.get("namespace")}
            if isinstance(step["args"], str):
                call.update(type="custom_tool_call", input=step["args"])
            else:
                call.update(type="function_call", arguments=json.dumps(step["args"]))
            yield {"type": "response.output_item.done", "item": call}
        yield {
            "type": "response.completed",
            "response": {**reply, "usage": {"input_tokens": 100, "output_tokens": 10, "total_tokens": 110}},
        }

    def messages(self, step: Step, model: str) -> Iterator[Step]:
        message = {"id": self.new_id("msg"), "type": "message", "role": "assistant", "model": model, "content": []}
        yield {
            "type": "message_start",
            "message": {**message, "stop_reason": None, "usage": {"input_tokens": 100, "output_tokens": 1}},
        }
        blocks: list[tuple[Step, Iterator[Step]]] = []
        if "text" in step:
            blocks.append(
                ({"type": "text", "text": ""}, ({"type": "text_delta", "text": word} for word in self.paced(step)))
            )
        if "tool" in step:
            call = {"type": "tool_use", "id": self.new_id("toolu"), "name": step["tool"], "input": {}}
            blocks.append((call, iter([{"type": "input_json_delta", "partial_json": json.dumps(step["args"])}])))
        for index, (block, deltas) in enumerate(blocks):
            yield {"type": "content_block_start", "index": index, "content_block": block}
            for delta in deltas:
                yield {"type": "content_block_delta", "index": index, "delta": delta}
            yield {"type": "content_block_stop", "index": index}
        yield {
            "type": "message_delta",
            "usage": {"output_tokens": 10},
            "delta": {"stop_reason": "tool_use" if "tool" in step else "end_turn"},
        }
        yield {"type": "message_stop"}
