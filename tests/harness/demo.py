"""Runs Cere with a throwaway profile and scripted providers: no agent, account or model is needed.

    python3 -m harness.demo [ARGUMENT...]

With arguments, runs that one `cere` command in the demo's profile.
"""

import contextlib
import os
import signal
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from .profile import Profile
from .scripted_ollama import ScriptedOllama

DESKTOP_VARIABLES = (
    "DISPLAY",
    "WAYLAND_DISPLAY",
    "XAUTHORITY",
    "XDG_RUNTIME_DIR",
    "SWAYSOCK",
    "QT_QPA_PLATFORM",
    "QT_SCALE_FACTOR",
)
QUESTION = "The retry test fails now and then. Can you find out why?"
FINDING = """Found it. `backoff()` adds its jitter **after** the cap, so a wait can pass the limit:

```python
wait = min(base * 2**attempt, LIMIT)
return wait * (1 + random() / 4)
```"""
FIX = {
    "edit": "lantern/retry.py",
    "old": "wait = min(base * 2**attempt, LIMIT)\nreturn wait * (1 + random() / 4)",
    "new": "wait = base * 2**attempt\nreturn min(wait * (1 + random() / 4), LIMIT)",
}
SUMMARY = """With the cap applied last, the test holds:

| Runs | Before | After |
| --- | ---: | ---: |
| Passed | 188 | 200 |
| Failed | 12 | 0 |

*This demo is scripted: no model answered, and nothing was run or changed.*"""
CHAT_REPLY = """## A scripted reply

Whatever you write, this demo's server answers the same. With a real Ollama server you get:

- **Streaming** Markdown, with `code`, lists and tables
- A context that says what it had to leave out
- [Any model](https://ollama.com/library) that you have pulled"""


@contextlib.contextmanager
def demo_profile() -> Iterator[Profile]:
    with (
        tempfile.TemporaryDirectory(prefix="cere-demo-") as folder,
        contextlib.closing(ScriptedOllama()) as ollama,
        contextlib.closing(Profile(Path(folder))) as profile,
    ):
        ollama.default = {"text": CHAT_REPLY, "delay": 0.03}
        profile.env["CERE_OLLAMA_HOST"] = ollama.url
        for name in ("codex", "claude"):
            profile.env[f"CERE_{name.upper()}_BIN"] = str(
                profile.install_standin(name, profile.home / ".local/bin" / name)
            )
        refused = [{"say": "Understood, I'll leave it there. *This demo is scripted.*"}]
        profile.script(
            "default",
            {"sleep": 0.6},
            {"looked": "rg -n backoff lantern/", "output": "lantern/retry.py:14:def backoff(attempt, base=1.0):"},
            {"say": FINDING, "delay": 0.04},
            {
                "command": "pytest tests/test_retry.py --count 200",
                "reason": "Repeat the test to confirm the cause.",
                "output": "12 failed, 188 passed",
            },
            {"allowed": [FIX, {"allowed": [{"say": SUMMARY, "delay": 0.04}], "denied": refused}], "denied": refused},
        )
        yield profile


def open_with_question(profile: Profile) -> str:
    profile.ok()
    conversation = profile.begin("claude", QUESTION)
    profile.rpc("conversation.configure", conversation=conversation, title="Flaky retry test (scripted)")
    profile.next_approval()
    profile.ok("toggle")
    return conversation


def main() -> int:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with demo_profile() as profile, contextlib.suppress(KeyboardInterrupt):
        profile.env |= {name: os.environ[name] for name in DESKTOP_VARIABLES if name in os.environ}
        if "DISPLAY" in profile.env:
            profile.env.setdefault("XAUTHORITY", str(Path.home() / ".Xauthority"))
        inherited = {"stdin": None, "stdout": None, "stderr": None}
        if sys.argv[1:]:
            return profile.start(*sys.argv[1:], **inherited).wait()
        print(
            "This demo is scripted: no model answers, nothing is run, and its profile is thrown away. Ctrl-C ends it.",
            flush=True,
        )
        if not profile.env.keys() & {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}:
            print("There is no display, so it runs here, as `cere ask`. To answer from another terminal, first set")
            print(f"CERE_RUNTIME_DIR={profile.runtime}\n\n> {QUESTION}\n", flush=True)
            return profile.start("ask", "--provider", "claude", "--trust", QUESTION, **inherited).wait()
        open_with_question(profile)
        with contextlib.closing(profile.connect("interface")) as interface, contextlib.suppress(ConnectionError):
            interface.socket.settimeout(None)
            interface.read()
    return 0


if __name__ == "__main__":
    sys.exit(main())
