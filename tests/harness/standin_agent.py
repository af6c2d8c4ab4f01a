"""A scripted agent that speaks one of the agents' protocols. It calls no model.

    standin_agent.py codex|claude|acp|agy ARGUMENT...

A prompt that holds [[tag]] follows the steps in $STANDIN_SCRIPTS/tag.json; any other follows default.json, or
answers "ok". Launches and received frames are logged in log.jsonl there.
"""

import json
import os
import sys
from pathlib import Path
from typing import Any

from .standin_script import EFFORTS, SIGNED_OUT, Agent, Step, log


class Codex(Agent):
    def notify(self, method: str, **params: Any) -> None:
        self.send(method=method, params={"threadId": "thread-1", **params})

    def handle(self, frame: Any) -> None:
        if "method" not in frame:
            self.answers.put(frame)
        elif "id" in frame:
            efforts = [{"reasoningEffort": effort} for effort in EFFORTS]
            model = {
                "model": "scripted",
                "displayName": "Scripted",
                "isDefault": True,
                "supportedReasoningEfforts": efforts,
            }
            results = {
                "account/read": {
                    "account": None if SIGNED_OUT else {"type": "Scripted stand-in"},
                    "requiresOpenaiAuth": True,
                },
                "model/list": {"data": [model]},
            }
            self.send(
                id=frame["id"],
                result=results.get(frame["method"], {"thread": {"id": "thread-1"}, "turn": {"id": "turn-1"}}),
            )
            if frame["method"] == "turn/start":
                self.start_turn(frame["params"]["input"][-1].get("text", ""))
            elif frame["method"] == "turn/interrupt":
                self.interrupted.set()

    def delta(self, item: str, text: str) -> None:
        self.notify("item/agentMessage/delta", itemId=item, delta=text)

    def said(self, item: str, text: str) -> None:
        self.notify("item/completed", item={"type": "agentMessage", "id": item, "text": text})

    def request(self, name: str, params: Step) -> Any:
        self.send(id=next(self.serial), method=name, params={"threadId": "thread-1", **params})
        return self.answer()

    def tool(self, item: str, step: Step) -> None:
        if "edit" in step:
            diff = "".join(
                f"{mark}{line}\n" for mark, key in [("-", "old"), ("+", "new")] for line in step[key].splitlines()
            )
            facts = {
                "type": "fileChange",
                "changes": [{"path": step["edit"], "kind": {"type": "update"}, "diff": diff}],
            }
        else:
            facts = {"type": "commandExecution", "command": step.get("command") or step["looked"]}
        self.notify("item/started", item={"id": item, **facts})
        self.allowed = "looked" in step
        if not self.allowed:
            params = {"itemId": item, "command": step.get("command"), "reason": step.get("reason")}
            self.allowed = (
                self.request(f"item/{facts['type']}/requestApproval", params)["result"]["decision"] == "accept"
            )
        outcome = (
            {"status": "completed", "aggregatedOutput": step.get("output")} if self.allowed else {"status": "declined"}
        )
        self.notify("item/completed", item={"id": item, **facts, **outcome})

    def finish(self, error: str | None) -> None:
        status = "completed" if error is None else "failed" if error else "interrupted"
        self.notify("turn/completed", turn={"id": "turn-1", "status": status, "error": {"message": error}})


class Claude(Agent):
    def handle(self, frame: Any) -> None:
        if frame["type"] == "control_response":
            self.answers.put(frame["response"])
        elif frame["type"] == "control_request":
            account = {"tokenSource": "none"} if SIGNED_OUT else {"subscriptionType": "Scripted stand-in"}
            greeting = {
                "account": account,
                "models": [{"value": "default", "displayName": "Scripted", "supportedEffortLevels": EFFORTS}],
            }
            self.send(
                type="control_response",
                response={"subtype": "success", "request_id": frame["request_id"], "response": greeting},
            )
            if frame["request"]["subtype"] == "interrupt":
                self.interrupted.set()
        elif SIGNED_OUT:
            self.send(type="assistant", error="authentication_failed", message={"content": []})
            self.finish("Not logged in")
        else:
            self.send(type="system", subtype="session_state_changed", state="running")
            self.send(type="system", subtype="init", session_id="session-1")
            self.start_turn(frame["message"]["content"][-1].get("text", ""))

    def delta(self, item: str, text: str) -> None:
        self.send(
            type="stream_event",
            uuid=item,
            event={"type": "content_block_delta", "delta": {"type": "text_delta", "text": text}},
        )

    def said(self, item: str, text: str) -> None:
        self.send(type="assistant", message={"id": item, "content": [{"type": "text", "text": text}]})

    def request(self, name: str, params: Step) -> Any:
        self.send(type="control_request", request_id=f"q{next(self.serial)}", request={"subtype": name, **params})
        return self.answer()

    def tool(self, item: str, step: Step) -> None:
        name, given = (
            "Bash",
            {"command": step.get("command") or step.get("looked"), "description": step.get("reason", "")},
        )
        if "edit" in step:
            name, given = "Edit", {"file_path": step["edit"], "old_string": step["old"], "new_string": step["new"]}
        self.send(
            type="assistant", message={"content": [{"type": "tool_use", "id": item, "name": name, "input": given}]}
        )
        self.allowed = "looked" in step
        if not self.allowed:
            answer = self.request("can_use_tool", {"tool_name": name, "tool_use_id": item, "input": given})
            self.allowed = answer["response"]["behavior"] == "allow"
        result = {
            "type": "tool_result",
            "tool_use_id": item,
            "is_error": not self.allowed,
            "content": step.get("output", ""),
        }
        self.send(type="user", message={"content": [result]})

    def finish(self, error: str | None) -> None:
        self.send(type="result", subtype="success", is_error=error is not None, result=error or "")
        self.send(type="system", subtype="session_state_changed", state="idle")


class Acp(Agent):
    prompt_id = 0

    def update(self, kind: str, /, **update: Any) -> None:
        params = {"sessionId": "session-1", "update": {"sessionUpdate": kind, **update}}
        self.send(jsonrpc="2.0", method="session/update", params=params)

    def handle(self, frame: Any) -> None:
        method = frame.get("method")
        if method is None:
            self.answers.put(frame)
        elif method == "session/cancel":
            self.interrupted.set()
        elif method == "session/prompt":
            self.prompt_id = frame["id"]
            self.start_turn(" ".join(block.get("text", "") for block in frame["params"]["prompt"]))
        elif method != "initialize" and SIGNED_OUT:
            self.send(jsonrpc="2.0", id=frame["id"], error={"code": -32000, "message": "Authentication required"})
        else:
            self.send(jsonrpc="2.0", id=frame["id"], result=self.result_of(method))
            if method == "session/load":
                self.delta("", "Replayed after the load was answered.")

    def result_of(self, method: str) -> Step:
        if method == "initialize":
            loads = "STANDIN_FORGETS" not in os.environ
            return {
                "protocolVersion": 1,
                "agentCapabilities": {"loadSession": loads, "promptCapabilities": {"image": True}},
            }
        options = [
            {
                "id": f"the-{category}",
                "category": category,
                "currentValue": values[0],
                "options": [{"value": value} for value in values],
            }
            for category, values in [("model", ["scripted", "scripted-mini"]), ("thought_level", EFFORTS)]
        ]
        return {"sessionId": "session-1", "configOptions": options}

    def delta(self, _item: str, text: str) -> None:
        self.update("agent_message_chunk", content={"type": "text", "text": text})

    def said(self, item: str, text: str) -> None:
        pass

    def request(self, name: str, params: Step) -> Any:
        self.send(jsonrpc="2.0", id=next(self.serial), method=name, params={"sessionId": "session-1", **params})
        return self.answer()

    def tool(self, item: str, step: Step) -> None:
        call: Step = {
            "kind": "execute",
            "title": "Run it",
            "rawInput": {"command": step.get("command") or step.get("looked")},
        }
        if "edit" in step:
            diff = {"type": "diff", "path": step["edit"], "oldText": step["old"], "newText": step["new"]}
            call = {"kind": "edit", "title": step["edit"], "content": [diff]}
        self.update("tool_call", toolCallId=item, **call)
        self.allowed = "looked" in step
        if not self.allowed:
            kinds = ["allow_always", "allow_once", "reject_always", "reject_once"]
            options = [{"optionId": str(number), "kind": kind, "name": kind} for number, kind in enumerate(kinds)]
            answer = self.request("session/request_permission", {"toolCall": {"toolCallId": item}, "options": options})
            self.allowed = answer["result"]["outcome"].get("optionId") == "1"
        output = [{"type": "content", "content": {"type": "text", "text": step.get("output", "")}}]
        self.update(
            "tool_call_update", toolCallId=item, status="completed" if self.allowed else "failed", content=output
        )

    def finish(self, error: str | None) -> None:
        if error:
            self.send(jsonrpc="2.0", id=self.prompt_id, error={"code": -32603, "message": error})
        else:
            self.send(
                jsonrpc="2.0", id=self.prompt_id, result={"stopReason": "end_turn" if error is None else "cancelled"}
            )


class AgyPrint(Agent):
    """AntiGravity's print mode, as its users describe it. It denies whatever needs an approval."""

    def step(self, item: str, **step: Any) -> None:
        self.send(event="step_update", step_update={"step_index": int(item.rpartition("-")[2]), **step})

    def handle(self, frame: Any) -> None:
        self.send(event="init", conversation_id="session-1")
        self.start_turn(frame["message"]["content"])

    def delta(self, item: str, text: str) -> None:
        self.step(item, step_type="agent_response", state="ACTIVE", text_delta=text)

    def said(self, item: str, _text: str) -> None:
        self.step(item, step_type="agent_response", state="DONE")

    def request(self, name: str, _params: Step) -> Any:
        raise RuntimeError(f"print mode cannot send {name}")

    def tool(self, item: str, step: Step) -> None:
        self.allowed = "looked" in step or "--dangerously-skip-permissions" in sys.argv
        tool = {"name": "run_command", "parameters": {"CommandLine": step.get("command") or step["looked"]}}
        self.step(item, step_type="tool", state="ACTIVE", tool_info=tool)
        outcome = {"output": step.get("output", "")} if self.allowed else {"error": {"message": "denied"}}
        self.step(item, step_type="tool", state="DONE", tool_info={**tool, **outcome})

    def finish(self, error: str | None) -> None:
        self.send(event="result", result={"status": "ERROR" if error else "SUCCESS", "error": error})


def main() -> None:
    name, *arguments = sys.argv[1:]
    if arguments == ["--version"]:
        version = {"codex": "0.177.4", "claude": "2.1.358"}.get(name, "1.5.0")
        print(os.environ.get("STANDIN_VERSION", version), "(scripted stand-in)")
        return
    if arguments == ["models"]:
        if SIGNED_OUT:
            sys.exit("Please sign in.")
        print("Fetching models...\nscripted\tScripted\nscripted-pro-high\tScripted Pro (High)")
        return
    log(launch=arguments, pid=os.getpid(), cwd=str(Path.cwd()), env=dict(os.environ))
    kinds: dict[str, type[Agent]] = {"codex": Codex, "claude": Claude, "acp": Acp, "agy": AgyPrint}
    agent = kinds["acp" if arguments == ["acp"] else name]()
    for line in sys.stdin.buffer:
        frame = json.loads(line)
        log(frame=frame)
        agent.handle(frame)
    os._exit(0)


if __name__ == "__main__":
    main()
