"""The direct APIs, scripted, with the rules that their documentation gives."""

import hashlib
import itertools
import json
from collections.abc import Iterable, Iterator
from typing import Any

from .profile import Profile
from .scripted_api import FAULT, SERIAL, ScriptedApi, calls_in, page_token, require, require_answered, text_of
from .server import Exchange, Step


class ScriptedOpenAi(ScriptedApi):
    provider, chat_path = "openai", "/responses"

    def catalog(self, _exchange: Exchange) -> Step:
        return {"object": "list", "data": [{"id": name} for name in [*self.models, "text-embedding-3-small"]]}

    def spoken(self, body: Any) -> list[Step]:
        return [
            {"role": item.get("role", "tool"), "content": text_of(item.get("content", item.get("output")))}
            for item in body["input"]
            if "role" in item or "output" in item
        ]

    def check(self, _exchange: Exchange, body: Any) -> None:
        known = {"model", "input", "stream", "store", "instructions", "tools", "include"}
        require(body.keys() <= known, "Unknown parameter")
        require(body.get("store") is False and body.get("stream"), "this server stores nothing, and only streams")
        require(all("name" in tool for tool in body.get("tools", [])), "Missing required parameter: tools[0].name")
        items = body["input"]
        for item, following in itertools.pairwise([*items, {"role": "user"}]):
            if item.get("type") == "reasoning":
                require(
                    item.get("encrypted_content") == f"sealed by {body['model']}",
                    "The encrypted content could not be verified",
                )
                require("id" in following, "Item was provided without its required following item")
        calls, results = (
            [item["call_id"] for item in items if item.get("type") == kind]
            for kind in ("function_call", "function_call_output")
        )
        require_answered(calls, results)

    def events(self, step: Step) -> Iterator[Step | str]:
        def done(**item: Any) -> Step:
            return {"type": "response.output_item.done", "item": {"id": f"item_{next(SERIAL)}", **item}}

        yield {"type": "response.created", "response": {"status": "in_progress", "error": None}}
        if "think" in step:
            request = self.last_body()
            sealed = f"sealed by {request['model']}" if "include" in request else None
            yield {"type": "response.output_item.added", "item": {"type": "reasoning"}}
            yield {"type": "response.reasoning_summary_text.delta", "delta": step["think"]}
            yield done(type="reasoning", summary=[], encrypted_content=sealed)
        if "text" in step:
            yield {"type": "response.output_item.added", "item": {"type": "message"}}
            for piece in self.pieces(step):
                yield {"type": "response.output_text.delta", "delta": piece}
            yield done(type="message", role="assistant", content=[{"type": "output_text", "text": step["text"]}])
        for call, name, arguments in calls_in(step):
            yield done(type="function_call", call_id=call, name=name, arguments=arguments)
        endings: dict[str, Step] = {
            "done": {"status": "completed", "usage": {"input_tokens": 100, "output_tokens": 10}},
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

    def spoken(self, body: Any) -> list[Step]:
        spoken = []
        for each in body["messages"]:
            results = [block for block in each["content"] if block["type"] == "tool_result"]
            spoken += [{"role": "tool", "content": text_of(block["content"])} for block in results]
            if text := text_of(each["content"]):
                spoken.append({"role": each["role"], "content": text})
        return spoken

    def signature(self, body: Any, messages: int) -> str:
        """It is bound to everything that the thinking followed."""
        prefix = [body["model"], body.get("system"), body.get("tools"), body["messages"][:messages]]
        return hashlib.sha256(json.dumps(prefix, sort_keys=True).encode()).hexdigest()

    def check(self, exchange: Exchange, body: Any) -> None:
        require(exchange.headers.get("anthropic-version") == "2023-06-01", "anthropic-version: header is required")
        require(body.keys() <= {"model", "messages", "max_tokens", "stream", "system", "tools"}, "Extra inputs")
        require(0 < body.get("max_tokens", 0) <= 64000, "max_tokens: out of range")
        require(body["messages"][0]["role"] == body["messages"][-1]["role"] == "user", "messages: wrong role")
        calls: list[str] = []
        for index, each in enumerate(body["messages"]):
            require(each["content"], "messages must have non-empty content")
            require_answered(calls, [block["tool_use_id"] for block in each["content"] if "tool_use_id" in block])
            calls = [block["id"] for block in each["content"] if block["type"] == "tool_use"]
            require(not calls or "tools" in body, "Requests with tool_use blocks must define tools")
            for block in each["content"]:
                require(block.get("text", "-").strip(), "text must not be white space alone")
                require(isinstance(block.get("input", {}), dict), "input: Input should be a valid dictionary")
                require(
                    block["type"] != "thinking" or block["signature"] == self.signature(body, index),
                    "Invalid `signature` in `thinking` block",
                )

    def events(self, step: Step) -> Iterator[Step | str]:
        def block(start: Step, deltas: Iterable[Step]) -> Iterator[Step]:
            yield {"type": "content_block_start", "content_block": start}
            yield from ({"type": "content_block_delta", "delta": delta} for delta in deltas)
            yield {"type": "content_block_stop"}

        usage = {"input_tokens": 60, "cache_read_input_tokens": 40, "output_tokens": 1}
        yield {"type": "message_start", "message": {"role": "assistant", "content": [], "usage": usage}}
        yield {"type": "ping"}
        if "think" in step:
            signature = self.signature(self.last_body(), len(self.last_body()["messages"]))
            deltas = [
                {"type": "thinking_delta", "thinking": step["think"]},
                {"type": "signature_delta", "signature": signature},
            ]
            yield from block({"type": "thinking", "thinking": "", "signature": ""}, deltas)
        yield from block(
            {"type": "text", "text": ""}, ({"type": "text_delta", "text": each} for each in self.pieces(step))
        )
        for call, name, arguments in calls_in(step):
            halves = [{"type": "input_json_delta", "partial_json": half} for half in (arguments[:3], arguments[3:])]
            yield from block({"type": "tool_use", "id": call, "name": name, "input": {}}, halves)
        ending = step.get("ending", "done")
        natural = "tool_use" if "calls" in step else "end_turn"
        if ending == "error":
            yield {"type": "error", "error": {"type": "overloaded_error", "message": FAULT}}
        elif reason := {"done": natural, "length": "max_tokens", "filtered": "refusal"}.get(ending):
            yield {"type": "message_delta", "delta": {"stop_reason": reason}, "usage": {"output_tokens": 10}}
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
        spoken = []
        for each in body["contents"]:
            results = [part["functionResponse"]["response"] for part in each["parts"] if "functionResponse" in part]
            spoken += [{"role": "tool", "content": "".join(result.values())} for result in results]
            if text := text_of(each["parts"]):
                spoken.append({"role": each["role"].replace("model", "assistant"), "content": text})
        return spoken

    def signature(self) -> str:
        return "signed by " + self.model_of(self.requests[-1]["path"].partition("?")[0], None)

    def check(self, exchange: Exchange, body: Any) -> None:
        require(exchange.path.endswith("?alt=sse"), "this server only sends events")
        require(body.keys() <= {"contents", "systemInstruction", "generationConfig", "tools"}, "Unknown name")
        for tool in body.get("tools", [{"functionDeclarations": []}])[0]["functionDeclarations"]:
            require("additionalProperties" not in tool.get("parameters", {}), "Unknown name additionalProperties")
        calls: list[Step] = []
        unsigned = False
        for each in body["contents"]:
            parts = each["parts"]
            require(each["role"] in ("user", "model") and parts, "Please use a valid role")
            require(
                all(part.get("thoughtSignature", self.signature()) == self.signature() for part in parts),
                "Corrupted thought signature",
            )
            results = [part["functionResponse"]["name"] for part in parts if "functionResponse" in part]
            require_answered([call["functionCall"]["name"] for call in calls], results)
            calls = [part for part in parts if "functionCall" in part]
            begins_turn = each["role"] == "user" and not results
            unsigned = not begins_turn and (unsigned or bool(calls and "thoughtSignature" not in calls[0]))
        require(not unsigned, "Function call is missing a thought_signature")

    def events(self, step: Step) -> Iterator[Step | str]:
        def chunk(part: Step, **more: str) -> Step:
            return {"candidates": [{"content": {"role": "model", "parts": [part]}, **more}]}

        if "think" in step:
            yield chunk({"text": step["think"], "thought": True})
        for piece in self.pieces(step):
            yield chunk({"text": piece})
        signed = {"thoughtSignature": self.signature()}
        for name, arguments in step.get("calls", []):
            yield chunk({"functionCall": {"name": name, "args": arguments}, **signed})
            signed = {}
        ending = step.get("ending", "done")
        if ending == "error":
            yield {"error": {"code": 500, "message": FAULT, "status": "INTERNAL"}}
        elif reason := {"done": "STOP", "length": "MAX_TOKENS", "filtered": "SAFETY"}.get(ending):
            usage = {"promptTokenCount": 100, "candidatesTokenCount": 7, "thoughtsTokenCount": 3}
            yield {**chunk({"text": "", **signed}, finishReason=reason), "usageMetadata": usage}


class ScriptedCompatible(ScriptedApi):
    provider, chat_path = "compatible", "/chat/completions"
    overflow = "the request exceeds the available context size, try increasing it"

    def __init__(self) -> None:
        super().__init__()
        self.facts: Step = {}
        self.accepted = {"model", "messages", "stream", "max_tokens"}

    def declare_everything(self, cere: Profile) -> None:
        self.accepted |= {"tools", "stream_options"}
        for ability in "tools", "images", "usage":
            cere.ok("config", "set", f"compatible.{ability}", "true")

    def catalog(self, _exchange: Exchange) -> Step:
        return {"data": [{"id": name, **self.facts} for name in [*self.models, "nomic-embed-text"]]}

    def spoken(self, body: Any) -> list[Step]:
        return [
            {"role": each["role"], "content": text_of(each["content"])}
            for each in body["messages"][1:]
            if each["content"]
        ]

    def check(self, _exchange: Exchange, body: Any) -> None:
        require(body.keys() <= self.accepted, "Extra inputs are not permitted")
        messages = body["messages"]
        roles = [
            each["role"] for each in messages if each["role"] in ("user", "assistant") and "tool_calls" not in each
        ]
        require(roles == ["user", "assistant"] * (len(roles) // 2) + ["user"], "Conversation roles must alternate")
        calls = [call for each in messages for call in each.get("tool_calls", [])]
        require_answered(
            [call["id"] for call in calls], [each["tool_call_id"] for each in messages if each["role"] == "tool"]
        )
        require(
            all(call["function"]["arguments"].endswith("}") for call in calls), "Failed to parse tool call arguments"
        )

    def events(self, step: Step) -> Iterator[Step | str]:
        def chunk(reason: str | None = None, **delta: Any) -> Step:
            return {"choices": [{"index": 0, "delta": delta, "finish_reason": reason}]}

        yield chunk(role="assistant", content=None)
        if "think" in step:
            yield chunk(reasoning_content=step["think"])
        for piece in self.pieces(step):
            yield chunk(content=piece)
        for index, (call, name, arguments) in enumerate(calls_in(step)):
            yield chunk(
                tool_calls=[{"index": index, "id": call, "function": {"name": name, "arguments": arguments[:3]}}]
            )
            yield chunk(tool_calls=[{"index": index, "function": {"arguments": arguments[3:]}}])
        ending = step.get("ending", "done")
        if ending == "error":
            yield {"error": {"code": 502, "message": FAULT}, **chunk("error", content="")}
            yield "[DONE]"
        elif reason := {"done": "stop", "length": "length", "filtered": "content_filter"}.get(ending):
            yield chunk(reason)
            if "stream_options" in self.last_body():
                yield {"choices": [], "usage": {"prompt_tokens": 100, "completion_tokens": 10}}
            yield "[DONE]"


APIS: dict[str, type[ScriptedApi]] = {
    api.provider: api for api in (ScriptedOpenAi, ScriptedAnthropic, ScriptedGoogle, ScriptedCompatible)
}
