"""What every provider must do alike: stream, stop, fail, resume, use tools and take her personality."""

import base64
import contextlib
import json
import signal

import pytest

from harness.pictures import small_png
from harness.scripted_apis import APIS

MIXED = "é漢字🙂 <nods> use vector<int> here"
AGENTS = ["codex", "claude", "acp", "agy", "agy-print"]


class Agent:
    def __init__(self, cere, kind):
        self.cere, self.kind, self.options = cere, kind, ["--provider", cere.install_agent(kind), "--trust"]

    def saying(self, tag, text, then=None):
        endings = {None: [], "hang": [{"sleep": 300}], "error": [{"fail": "the runner stopped"}]}
        return self.cere.script(tag, {"say": text, "bytewise": True}, *endings[then])

    def using_a_tool(self, tag, text):
        return self.cere.script(tag, {"looked": "ls timers", "output": "nothing"}, {"say": text})

    def received(self):
        """Everything that its latest process was given."""
        log = self.cere.standin_log()
        start = max(index for index, entry in enumerate(log) if "launch" in entry)
        return json.dumps([entry.get("frame") or entry["launch"] for entry in log[start:]], ensure_ascii=False)

    def has_history(self):
        return "-1" in self.received().partition("again")[0]  # The id of its thread or session.


class Model:
    def __init__(self, cere, server):
        self.server, self.kind = server, server.provider
        self.options = ["--provider", server.provider, "--tools"]
        if server.provider == "ollama":
            self.options += ["--model", "scripted-tools"]
        if server.provider == "compatible":
            server.declare_everything(cere)
        cere.ok("config", "set", "assistance.timers", "true")

    def saying(self, tag, text, then=None):
        return self.server.script(tag, {"text": text, "ending": then or "done", "bytewise": True})

    def using_a_tool(self, tag, text):
        return self.server.script(tag, {"think": "Let me look.", "calls": [("timer_list", {})]}, {"text": text})

    def received(self):
        return json.dumps(self.server.last_body(), ensure_ascii=False)

    def has_history(self):
        return ("assistant", "First.") in self.server.chats()[-1]


@pytest.fixture(params=[*AGENTS, "ollama", *APIS])
def provider(request, cere):
    if request.param in AGENTS:
        yield Agent(cere, request.param)
    elif request.param == "ollama":
        yield Model(cere, request.getfixturevalue("ollama"))
    else:
        with contextlib.closing(APIS[request.param]()) as api:
            api.connect(cere)
            yield Model(cere, api)


def ask(cere, *arguments):
    done = cere.run("ask", "--json", *arguments)
    assert done.stdout, done.stderr
    return json.loads(done.stdout) | {"errors": done.stderr}


def test_it_streams_stops_fails_and_goes_on(cere, provider):
    first = ask(cere, *provider.options, provider.saying("a", MIXED), MIXED)
    assert (first["state"], first["text"]) == ("completed", MIXED)
    assert MIXED in provider.received()
    conversation = first["conversation"]

    with cere.start("ask", "--in", conversation, provider.saying("b", "So far", "hang")) as asking:
        assert asking.stdout.read(6) == "So far"
        asking.send_signal(signal.SIGINT)
    assert (asking.returncode, cere.state_of(conversation)) == (1, "stopped")

    broken = ask(cere, "--in", conversation, provider.saying("c", "Half of", "error"))
    assert broken["state"] == "incomplete"
    assert "the runner stopped" in broken["errors"]
    assert ask(cere, "--in", conversation, provider.saying("d", "Whole."))["state"] == "completed"
    assert cere.said(conversation) == [MIXED, "So far", "Half of", "Whole."]


def test_it_resumes_after_a_restart_and_takes_a_new_personality(cere, provider):
    conversation = ask(cere, *provider.options, provider.saying("a", "First."))["conversation"]
    assert "Your name is Cere" in provider.received()
    assert "rogue" in provider.received()
    cere.ok("quit")
    assert ask(cere, "--in", conversation, "again")["text"] == "ok"
    assert provider.has_history()

    cere.ok("config", "set", "assistant.name", "Wren")
    cere.ok("config", "set", "assistant.personality", "Speak in rhyme.")
    ask(cere, "--in", conversation, "once more")
    assert all(words in provider.received() for words in ("Your name is Wren", "Speak in rhyme."))
    cere.ok("config", "set", "assistant.personality", "")
    ask(cere, "--in", conversation, "and again")
    assert "neutral voice" in provider.received()


def test_it_uses_a_tool_and_takes_attachments(cere, provider):
    notes, picture = cere.project / "notes.txt", cere.project / "shot.png"
    notes.write_text("```\nheron\n")
    picture.write_bytes(small_png())
    reply = ask(cere, *provider.options, "--attach", str(notes), provider.using_a_tool("a", "Done."))
    assert (reply["state"], reply["text"]) == ("completed", "Done.")
    assert [m["state"] for m in cere.json("transcript", reply["conversation"]) if m["role"] == "tool"] == ["completed"]
    assert "````\\n```\\nheron\\n````" in provider.received()

    shown = ask(cere, "--in", reply["conversation"], "--attach", str(picture), "look")
    if provider.kind == "agy-print":
        assert "images from version 1.5" in shown["errors"]
    else:
        assert shown["state"] == "completed"
        assert base64.b64encode(small_png()).decode() in provider.received()
