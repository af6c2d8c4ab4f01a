"""What every plain model's provider must do alike, beyond the conformance suite."""

import json

import pytest

MIXED = "é漢字🙂 <nods> use vector<int> here, and <think> too"


def ask(cere, server, *arguments):
    done = cere.run("ask", "--provider", server.provider, "--json", *arguments)
    return json.loads(done.stdout), done


def test_it_streams_without_its_reasoning_and_resumes_after_a_restart(cere, server):
    first, _ = ask(cere, server, server.script("a", {"text": "First reply.", "think": "private"}), "hello")
    assert (first["state"], first["text"]) == ("completed", "First reply.")
    cere.ok("quit")
    assert cere.ok("ask", "--in", first["conversation"], "again") == "ok\n"
    assert server.chats()[-1] == [("user", "[[a]] hello"), ("assistant", "First reply."), ("user", "again")]
    assert cere.said(first["conversation"], "reasoning") == ["private"]


def test_text_that_arrives_a_byte_at_a_time_is_whole(cere, server):
    step = {"text": f"<think>\nprivate plan\n</think>\n\n{MIXED}", "bytewise": True}
    reply, _ = ask(cere, server, server.script("a", step), MIXED)
    cere.ok("quit")
    assert reply["text"] == MIXED
    assert cere.said(reply["conversation"]) == [MIXED]
    assert cere.said(reply["conversation"], "reasoning") == ["private plan\n"]
    assert server.chats()[-1] == [("user", f"[[a]] {MIXED}")]
    assert cere.json("list")[0]["title"] == f"[[a]] {MIXED}"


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


def test_tokens_are_counted_over_the_conversation(cere, server):
    if server.provider == "compatible":
        server.declare_everything(cere)
    conversation = ask(cere, server, "one")[0]["conversation"]
    cere.ok("ask", "--in", conversation, "two")
    cere.ok("quit")
    usage = cere.rpc("conversation.get", conversation=conversation)["usage"]
    assert (usage["input"], usage["output"], usage["context"]) == (200, 20, 110)
    assert usage["contextLimit"] >= 8192


@pytest.mark.parametrize(
    ("server", "kept"), [("ollama", "a thought"), ("openai", "sealed by"), ("google", "signed by")], indirect=["server"]
)
def test_reasoning_stays_in_context_until_the_model_changes(cere, server, kept):
    conversation = ask(cere, server, server.script("a", {"think": "a thought", "text": "One."}))[0]["conversation"]
    cere.ok("quit")
    cere.ok("ask", "--in", conversation, "two")
    assert kept in json.dumps(server.last_body())
    other = "scripted-tools" if server.provider == "ollama" else "scripted-mini"
    cere.ok("ask", "--in", conversation, "--model", other, "three")
    assert kept not in json.dumps(server.last_body())
    assert ("assistant", "One.") in server.chats()[-1]


@pytest.mark.parametrize("server", ["openai"], indirect=True)
def test_reasoning_that_the_server_no_longer_accepts_is_left_out(cere, server):
    conversation = ask(cere, server, server.script("a", {"think": "a thought", "text": "One."}))[0]["conversation"]
    refusal = {"status": 400, "error": "The encrypted content could not be verified"}
    assert cere.ok("ask", "--in", conversation, server.script("b", refusal, {"text": "Two."})) == "Two.\n"
    assert "sealed by" not in json.dumps(server.last_body())
