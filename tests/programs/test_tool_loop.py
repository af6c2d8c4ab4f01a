"""Plain models calling Cere's tools, against servers that enforce their vendors' rules for calls and signatures."""

import json

import pytest

from harness.pictures import small_png

MIXED = "é漢字🙂"
LIST = ("timer_list", {})
only_compatible = pytest.mark.parametrize("server", ["compatible"], indirect=True)


def start(label):
    return ("timer_start", {"label": label, "seconds": 600})


@pytest.fixture
def ask(cere, server):
    cere.ok("config", "set", "assistance.timers", "true")
    if server.provider == "ollama":
        cere.ok("config", "set", "ollama.model", "scripted-tools")
    if server.provider == "compatible":
        server.declare_everything(cere)

    def asking(*steps, conversation=None):
        where = ["--in", conversation] if conversation else ["--provider", server.provider, "--tools"]
        done = cere.run("ask", "--json", *where, server.script(f"t{len(server.scripts)}", *steps))
        return json.loads(done.stdout) | {"errors": done.stderr}

    return asking


def results(server):
    return [content for role, content in server.chats()[-1] if role == "tool"]


def timers(cere):
    return sorted(timer["label"] for timer in cere.rpc("timer.list"))


def test_calls_run_in_order_and_stay_in_the_history_of_another_model(cere, server, ask):
    first = {"think": "Two timers.", "text": "Starting.", "calls": [start(MIXED), start("tea")], "bytewise": True}
    reply = ask(first, {"think": "Check.", "calls": [LIST]}, {"text": "Both run."})
    assert (reply["state"], reply["text"]) == ("completed", "Starting.\n\nBoth run.")
    assert timers(cere) == ["tea", MIXED]
    assert "tea" in results(server)[2]
    if server.provider == "anthropic":
        assert json.dumps(server.last_body()).count('"signature"') == 2

    cere.ok("quit")
    other = "scripted" if server.provider == "ollama" else "scripted-mini"
    cere.ok("ask", "--in", reply["conversation"], "--model", other, "and now?")
    assert "tea" in json.dumps(server.last_body())
    assert timers(cere) == ["tea", MIXED]


def test_a_bad_call_runs_nothing_and_the_model_hears_why(cere, server, ask):
    calls = [("absent", {}), ("timer_start", {"label": "x"})]
    if server.provider != "google":
        calls.append(("timer_start", '{"label": "x", "sec'))
    assert ask({"calls": calls}, {"text": "Sorry."})["state"] == "completed"
    for result, cause in zip(results(server), ["no such tool", "seconds", "not a JSON object"], strict=False):
        assert cause in result
    cut = ask({"calls": [start("cut")], "ending": "length"})
    assert (cut["state"], timers(cere)) == ("incomplete", [])


@only_compatible
def test_a_turn_has_at_most_24_responses_of_16_calls(cere, server, ask):
    ask({"calls": [start(f"{number:02}") for number in range(18)]}, {"text": "Done."})
    assert timers(cere) == [f"{number:02}" for number in range(16)]
    assert ["at most 16" in result for result in results(server)] == [False] * 16 + [True] * 2

    server.requests.clear()
    server.default = {"calls": [("absent", {})]}
    reply = ask()
    assert (reply["state"], len(server.chats())) == ("incomplete", 24)
    assert "24 responses" in reply["errors"]


def test_a_call_cut_off_by_a_crash_is_unknown_and_is_not_run_again(cere, server, ask):
    cere.ok("config", "set", "assistance.scripts", "true")
    cere.rpc("script.save", definition={"name": "touch", "program": "touch", "arguments": [str(cere.project / "ran")]})
    conversation = ask({"text": "Ready."})["conversation"]
    prompt = server.script("a", {"think": "Go.", "calls": [start("tea"), ("script_run", {"name": "touch"})]})
    cere.rpc("conversation.send", conversation=conversation, text=prompt)
    cere.next_approval()
    cere.kill_broker()
    assert ask({"text": "I see."}, conversation=conversation)["state"] == "completed"
    assert ["unknown" in result for result in results(server)] == [False, True]
    assert (timers(cere), (cere.project / "ran").exists()) == (["tea"], False)


@only_compatible
@pytest.mark.parametrize(
    "pieces",
    [
        pytest.param([{"id": "a"}, {"id": "b"}], id="no index"),
        pytest.param([{"id": "a", "index": 0}, {"id": "b", "index": 0}], id="one index"),
        pytest.param([{"id": ""}, {"id": ""}], id="no ids"),
        pytest.param([{"id": "a", "index": 1}, {"id": "a", "index": 2}], id="one id"),
    ],
)
def test_two_calls_stay_two_however_a_server_marks_them(cere, server, ask, pieces):
    def event(label, marks):
        function = {"name": "timer_start", "arguments": json.dumps(start(label)[1])}
        delta = {"tool_calls": [{**marks, "function": function}]}
        return f"data: {json.dumps({'choices': [{'delta': delta, 'finish_reason': 'stop'}]})}\n\n".encode()

    raw = b"".join(event(label, marks) for label, marks in zip(["one", "two"], pieces, strict=True))
    assert ask({"raw": raw}, {"text": "Done."})["state"] == "completed"
    assert timers(cere) == ["one", "two"]


@only_compatible
def test_an_endpoint_is_sent_only_what_was_declared(cere, server):
    cere.ok("config", "set", "assistance.timers", "true")
    cere.ok("config", "set", "compatible.label", "My box")
    cere.ok("ask", "--provider", "my box", "--tools", "hello")
    assert server.last_body().keys() == {"model", "messages", "stream"}
    (cere.project / "shot.png").write_bytes(small_png())
    assert (
        "My box takes no images" in cere.run("ask", "--provider", "compatible", "--attach", "shot.png", "look").stderr
    )
    assert len(server.chats()) == 1


@pytest.mark.parametrize("server", ["ollama"], indirect=True)
def test_what_a_local_model_was_told_by_tools_is_withheld_from_a_cloud_one(cere, server, ask):
    cere.rpc("timer.start", label="heron", seconds=600)
    conversation = ask({"calls": [LIST]}, {"text": "One timer."})["conversation"]
    assert "heron" in json.dumps(server.last_body())
    cere.ok("ask", "--in", conversation, "--model", "scripted-large:cloud", "and now?")
    assert "heron" not in json.dumps(server.last_body())
