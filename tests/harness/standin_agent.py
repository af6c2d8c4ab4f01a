"""A scripted agent that speaks Codex's or Claude Code's protocol. It calls no model.

    standin_agent.py codex|claude ARGUMENT...

A prompt that holds [[tag]] follows the steps in $STANDIN_SCRIPTS/tag.json; any other follows default.json, or
answers "ok". Launches and received frames are logged in log.jsonl there. A step is one of:

    say, delay, bytewise    stream a reply
    command, reason, output ask to run a command, which is never really run
    edit, old, new          ask to change a file, which is never really changed
    looked, output          report a tool that needs no approval
    allowed, denied         steps that depend on the last answer
    unknown                 send a request of this name
    huge                    print a line of this many bytes
    spawn                   start this Python code as a detached grandchild
    run                     run these arguments, and reply with their errors
    sleep, fail, exit       wait, fail the turn with this text, or exit with this status
"""

import itertools
import json
import os
import queue
import re
import subprocess
import sys
import threading
import time
from abc import ABC, abstractmethod
from pathlib import Path
from typing import Any

SCRIPTS = Path(os.environ["STANDIN_SCRIPTS"])
SIGNED_OUT = "STANDIN_SIGNED_OUT" in os.environ
EFFORTS = ["low", "medium", "high"]
Step = dict[str, Any]


class InterruptedTurnError(Exception):
    pass


def log(**entry: Any) -> None:
    with (SCRIPTS / "log.jsonl").open("ab", buffering=0) as file:
        file.write(json.dumps(entry).encode() + b"\n")


class Agent(ABC):
    def __init__(self) -> None:
        self.serial = itertools.count()
        self.answers: queue.Queue[Any] = queue.Queue()
        self.interrupted = threading.Event()
        self.output = threading.Lock()
        self.bytewise = False
        self.allowed = False

    @abstractmethod
    def handle(self, frame: Any) -> None: ...
    @abstractmethod
    def delta(self, item: str, text: str) -> None: ...
    @abstractmethod
    def said(self, item: str, text: str) -> None: ...
    @abstractmethod
    def tool(self, item: str, step: Step) -> None: ...
    @abstractmethod
    def request(self, name: str, params: Step) -> Any: ...
    @abstractmethod
    def finish(self, error: str | None) -> None: ...

    def send(self, **frame: Any) -> None:
        line = json.dumps(frame, ensure_ascii=False).encode() + b"\n"
        with self.output:
            for piece in [line[at : at + 1] for at in range(len(line))] if self.bytewise else [line]:
                sys.stdout.buffer.write(piece)
                sys.stdout.buffer.flush()
                time.sleep(0.0005 if self.bytewise else 0)

    def pause(self, seconds: float) -> None:
        if self.interrupted.wait(seconds):
            raise InterruptedTurnError

    def answer(self) -> Any:
        while self.answers.empty():
            self.pause(0.01)
        return self.answers.get()

    def say(self, text: str, delay: float = 0) -> None:
        item = f"message-{next(self.serial)}"
        for word in re.findall(r"\s*\S+\s*", text):
            self.pause(delay)
            self.delta(item, word.replace("{clock}", str(time.monotonic_ns())))
        self.said(item, text)

    def follow(self, step: Step) -> None:
        self.bytewise = step.get("bytewise", False)
        if "say" in step:
            self.say(step["say"], step.get("delay", 0))
        elif step.keys() & {"command", "edit", "looked"}:
            self.tool(f"tool-{next(self.serial)}", step)
        elif step.keys() & {"allowed", "denied"}:
            for inner in step.get("allowed" if self.allowed else "denied", []):
                self.follow(inner)
        elif "unknown" in step:
            self.request(step["unknown"], {})
        elif "huge" in step:
            self.send(type="padding", method="padding", data="A" * step["huge"])
        elif "spawn" in step:
            code = f"import os\nif os.fork(): os._exit(0)\nos.setsid()\n{step['spawn']}"
            subprocess.run([sys.executable, "-c", code], stdin=subprocess.DEVNULL, check=True)
        elif "run" in step:
            self.say(
                "errors: "
                + subprocess.run(
                    step["run"], stdin=subprocess.DEVNULL, capture_output=True, text=True, check=False
                ).stderr
            )
        elif "sleep" in step:
            self.pause(step["sleep"])
        elif "exit" in step:
            print("the stand-in gave up", file=sys.stderr, flush=True)
            os._exit(step["exit"])
        else:
            raise RuntimeError(step["fail"])

    def run_turn(self, prompt: str) -> None:
        script = SCRIPTS / f"{[*re.findall(r'[[]{2}([a-z0-9-]+)[]]{2}', prompt), 'default'][0]}.json"
        try:
            for step in json.loads(script.read_text()) if script.exists() else [{"say": "ok"}]:
                self.follow(step)
            self.finish(None)
        except (InterruptedTurnError, RuntimeError) as error:
            self.finish(str(error))

    def start_turn(self, prompt: str) -> None:
        self.interrupted.clear()
        threading.Thread(target=self.run_turn, args=[prompt], daemon=True).start()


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
                self.start_turn(frame["params"]["input"][0]["text"])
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
            self.start_turn(frame["message"]["content"][0]["text"])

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


def main() -> None:
    name, *arguments = sys.argv[1:]
    if arguments == ["--version"]:
        print(os.environ.get("STANDIN_VERSION", "0.177.4" if name == "codex" else "2.1.358"), "(scripted stand-in)")
        return
    log(launch=arguments, pid=os.getpid(), cwd=str(Path.cwd()), env=dict(os.environ))
    agent = Codex() if name == "codex" else Claude()
    for line in sys.stdin.buffer:
        frame = json.loads(line)
        log(frame=frame)
        agent.handle(frame)
    os._exit(0)


if __name__ == "__main__":
    main()
