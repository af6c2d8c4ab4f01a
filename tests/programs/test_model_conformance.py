"""What every model provider must do alike."""

import contextlib
import json
import signal

import pytest

from harness.scripted_apis import APIS

MIXED = "é漢字🙂 <nods> use vector<int> here, and <think> too"


@pytest.fixture(params=["ollama", *APIS])
def server(request, cere):
    if request.param == "ollama":
        yield request.getfixturevalue("ollama")
        return
    with contextlib.closing(APIS[request.param]()) as api:
        api.connect(cere)
        yield api


def ask(cere, server, *arguments):
    done = cere.run("ask", "--provider", server.provider, "--json", *arguments)
    return json.loads(done.stdout), done


def test_it_streams_without_its_reasoning_and_resumes_after_a_restart(cere, server):
    first, _ = ask(cere, server, server.script("a", {"text": "First reply.", "think": "private"}), "hello")
    assert (first["state"], first["text"]) == ("completed", "First reply.")
    cere.ok("quit")
    assert cere.ok("ask", "--in", first["conversation"], "again") == "ok\n"
    assert server.chats()[-1] == [("user", "[[a]] hello"), ("assistant", "First reply."), ("user", "again")]
    assert "private" not in cere.ok("transcript", first["conversation"])


def test_text_that_arrives_a_byte_at_a_time_is_whole(cere, server):
    step = {"text": f"<think>\nprivate plan\n</think>\n\n{MIXED}", "bytewise": True}
    reply, _ = ask(cere, server, server.script("a", step), MIXED)
    cere.ok("quit")
    assert reply["text"] == MIXED
    assert cere.said(reply["conversation"]) == [MIXED]
    assert server.chats()[-1] == [("user", f"[[a]] {MIXED}")]
    assert cere.json("list")[0]["title"] == f"[[a]] {MIXED}"


def test_ctrl_c_stops_the_turn_and_keeps_its_text(cere, server):
    prompt = server.script("a", {"text": "So far", "ending": "hang"})
    with cere.start("ask", "--provider", server.provider, prompt) as asking:
        assert asking.stdout.read(6) == "So far"
        asking.send_signal(signal.SIGINT)
    [conversation] = cere.json("list")
    assert (asking.returncode, conversation["state"]) == (1, "stopped")
    cere.ok("ask", "--in", conversation["id"], "go on")
    assert cere.said(conversation["id"]) == ["So far", "ok"]


def test_a_reply_that_breaks_off_is_kept_as_incomplete_and_not_sent_again(cere, server):
    for ending, cause in ("error", "runner stopped"), ("cut", "before the reply was finished"), ("length", "limit"):
        server.requests.clear()
        reply, done = ask(cere, server, server.script("a", {"text": "Half of", "ending": ending}))
        assert (reply["state"], reply["text"], done.returncode) == ("incomplete", "Half of", 1)
        assert cause in done.stderr
        assert cere.json("transcript", reply["conversation"])[-1]["state"] == "incomplete"
        assert len(server.chats()) == 1
    cere.ok("ask", "--in", reply["conversation"], "go on")
    assert ("assistant", "Half of") in server.chats()[-1]


def test_a_failure_names_its_cause_and_the_next_message_works(cere, server):
    steps = {"status": 400, "error": "out of credit"}, {"text": " "}, {"text": "<think> only", "ending": "length"}
    conversation = ask(cere, server, "hello")[0]["conversation"]
    for step, cause in zip(steps, ("out of credit", "without an answer", "limit"), strict=True):
        reply, done = ask(cere, server, "--in", conversation, server.script("a", step))
        assert (reply["text"], done.returncode) == ("", 1)
        assert cause in done.stderr
    assert cere.ok("ask", "--in", conversation, "again") == "ok\n"


def test_an_overloaded_server_is_tried_again_and_a_redirect_is_not_followed(cere, server):
    assert ask(cere, server, server.script("a", {"status": 529}, {"text": "now"}))[0]["text"] == "now"
    server.requests.clear()
    moved = {"status": 307, "headers": {"Location": f"{server.url}/moved"}}
    assert "redirect" in ask(cere, server, server.script("b", moved))[1].stderr
    assert not server.bodies("/moved")


def test_each_overflow_sends_less_until_nothing_is_left_to_drop(cere, server):
    conversation = ask(cere, server, "word " * 300)[0]["conversation"]
    server.requests.clear()
    server.default = {"status": 400, "error": server.overflow}
    assert "too long" in ask(cere, server, "--in", conversation, "more")[1].stderr
    assert [len(chat) for chat in server.chats()] == [3, 1]


def test_an_unknown_model_says_the_way_out_and_another_keeps_the_history(cere, server):
    reply, done = ask(cere, server, "--model", "absent", "hello")
    assert reply["state"] == "failed"
    assert "“absent”" in done.stderr
    assert "another" in done.stderr
    cere.ok("ask", "--in", reply["conversation"], "--model", "scripted", "again")
    assert server.chats()[-1] == [("user", "hello\n\nagain")]
