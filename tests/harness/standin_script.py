"""What every stand-in agent does with a script's steps. A step is one of:

say, delay, bytewise    stream a reply
command, reason, output ask to run a command, which is never really run
edit, old, new          ask to change a file, which is never really changed
looked, output          report a tool that needs no approval
allowed, denied         steps that depend on the last answer
unknown                 send a request of this name
request, params         send this request, and reply with its answer as JSON
frame                   print this frame as it is
damage                  damage the rest of the turn, by this seed
huge                    print a line of this many bytes
spawn                   start this Python code as a detached grandchild
run                     run these arguments, and reply with their errors
until                   wait until this file exists
sleep, fail, exit       wait, fail the turn with this text, or exit with this status
"""

import itertools
import json
import os
import queue
import random
import re
import subprocess
import sys
import threading
import time
from abc import ABC, abstractmethod
from pathlib import Path
from typing import Any

from .damage import damaged_line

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
        self.damage: random.Random | None = None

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
        line = damaged_line(line, self.damage) if self.damage else line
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
        elif "request" in step:
            self.say(json.dumps(self.request(step["request"], step["params"]), ensure_ascii=False))
        elif "frame" in step:
            self.send(**step["frame"])
        elif "damage" in step:
            self.damage = random.Random(step["damage"])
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
        elif "until" in step:
            while not Path(step["until"]).exists():
                self.pause(0.02)
        elif "exit" in step:
            print("the stand-in gave up", file=sys.stderr, flush=True)
            os._exit(step["exit"])
        else:
            raise RuntimeError(step["fail"])

    def run_turn(self, prompt: str) -> None:
        script = (
            SCRIPTS
            / f"{['default', *re.findall(r'[[]{2}([a-z0-9-]+)[]]{2}', prompt.rpartition('</earlier>')[2])][-1]}.json"
        )
        try:
            for step in json.loads(script.read_text()) if script.exists() else [{"say": "ok"}]:
                self.follow(step)
            self.damage = None
            self.finish(None)
        except (InterruptedTurnError, RuntimeError) as error:
            self.damage = None
            self.finish(str(error))

    def start_turn(self, prompt: str) -> None:
        self.interrupted.clear()
        threading.Thread(target=self.run_turn, args=[prompt], daemon=True).start()
