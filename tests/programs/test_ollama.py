import contextlib
import json

import pytest

from harness.profile import wait_for
from harness.scripted_ollama import ScriptedOllama


def ask(cere, *arguments):
    done = cere.run("ask", "--provider", "ollama", "--json", *arguments)
    return json.loads(done.stdout), done


def test_plain_chat_needs_no_trust_and_survives_a_restart(cere, ollama):
    assert cere.ok("ask", ollama.script("a", {"text": "First reply.", "think": "private"}), "hello") == "First reply.\n"
    [conversation] = cere.json("list")
    cere.ok("quit")
    cere.ok("ask", "again", "--in", f" {conversation['id'].upper()} ")

    assert ollama.chats()[-1] == [
        ("user", "[[a]] hello"),
        ("assistant", "First reply."),
        ("user", "again"),
    ]
    assert "private" not in cere.ok("transcript", conversation["id"])


def test_what_does_not_fit_the_context_in_use_is_named(cere, ollama):
    cere.ok("config", "set", "ollama.contextTokens", "1024")
    conversation = ask(cere, "The code word is heron.")[0]["conversation"]
    for turn in range(4):
        _, done = ask(cere, "--in", conversation, f"Filler {turn}. " + "word " * 150)

    request = ollama.bodies("/api/chat")[-1]
    assert (request["options"]["num_ctx"], request["truncate"]) == (1024, False)
    assert "heron" not in json.dumps(request)
    assert request["messages"][1]["role"] == "user"
    assert "was left out" in done.stderr
    assert request["messages"][1]["content"][:9] in cere.said(conversation, "notice")[-1]


def test_a_models_own_limit_bounds_the_context(cere, ollama):
    ollama.context_length = 600
    reply, done = ask(cere, "word " * 2000)
    assert reply["state"] == "failed"
    assert "600 tokens" in done.stderr
    assert not ollama.bodies("/api/chat")


def test_less_history_is_sent_when_the_server_counts_more_tokens(cere, ollama):
    conversation = ask(cere, "word " * 2500)[0]["conversation"]
    overflow = {"status": 400, "error": "the input length exceeds the context length"}
    reply, done = ask(cere, "--in", conversation, ollama.script("a", overflow, {"text": "fits"}))
    assert reply["text"] == "fits"
    assert len(ollama.chats()[-1]) == 1
    assert "was left out" in done.stderr


def test_the_catalog_labels_cloud_models_and_never_picks_one(cere, ollama):
    [provider] = cere.json("providers", "ollama")
    assert [(m["id"], m["cloud"]) for m in provider["status"]["models"]] == [
        ("scripted-large:cloud", True),
        ("scripted:latest", False),
        ("scripted-tools:latest", False),
    ]
    ask(cere, "hello")
    assert ollama.bodies("/api/chat")[-1]["model"] == "scripted:latest"

    cere.ok("config", "set", "ollama.model", "scripted-large:cloud")
    ask(cere, "hello")
    assert ollama.bodies("/api/chat")[-1]["model"] == "scripted-large:cloud"


@pytest.mark.parametrize(
    "shape", ["127.0.0.1:{}", " HTTP://localhost:{}/ ", "0.0.0.0:{}", ":{}", "http://127.0.0.1:{}/v1", '"127.0.0.1:{}"']
)
def test_an_address_works_as_people_write_it(cere, ollama, shape):
    cere.env |= {"CERE_OLLAMA_HOST": "", "OLLAMA_HOST": shape.format(ollama.server_port)}
    assert ask(cere, "hello")[0]["state"] == "completed"
    assert ollama.requests[-1]["path"] == "/api/chat"


def test_a_conversation_keeps_its_server(cere, ollama):
    conversation = ask(cere, "hello")[0]["conversation"]
    with contextlib.closing(ScriptedOllama()) as other:
        cere.ok("config", "set", "ollama.url", f"{other.url}/behind/a/proxy/")
        ask(cere, "--in", conversation, "old")
        ask(cere, "new")
        assert [body["messages"][-1]["content"] for body in other.bodies("/behind/a/proxy/api/chat")] == ["new"]


def test_a_server_that_is_down_is_named_and_the_message_is_kept(cere):
    reply, done = ask(cere, "hello")
    assert reply["state"] == "failed"
    assert cere.env["CERE_OLLAMA_HOST"] in done.stderr
    assert "ollama serve" in done.stderr
    assert cere.said(reply["conversation"], "user") == ["hello"]

    with contextlib.closing(ScriptedOllama()) as server:
        cere.ok("config", "set", "ollama.url", server.url)
        assert ask(cere, "--in", reply["conversation"], "again")[0]["state"] == "completed"


def test_an_unknown_model_says_how_to_get_it(cere, ollama):
    assert "ollama pull absent" in ask(cere, "--model", "absent", "hello")[1].stderr


def test_a_wrong_default_model_can_be_corrected(cere, ollama):
    cere.ok("config", "set", "ollama.model", "absent")
    reply, done = ask(cere, "hello")
    assert "ollama pull absent" in done.stderr
    cere.ok("config", "reset", "ollama.model")
    assert ask(cere, "--in", reply["conversation"], "again")[0]["state"] == "completed"


def test_a_busy_server_is_tried_again_but_a_refusal_or_redirect_is_not(cere, ollama):
    assert ask(cere, ollama.script("a", {"status": 503}, {"text": "now"}))[0]["text"] == "now"
    assert "HTTP 503: retry 1 in 1" in (cere.runtime / "broker.log").read_text()
    for step in (
        {"status": 400},
        {"status": 429, "headers": {"Retry-After": "600"}},
        {"status": 307, "headers": {"Location": f"{ollama.url}/api/chat"}},
    ):
        ollama.requests.clear()
        assert f"HTTP {step['status']}" in ask(cere, ollama.script("b", step))[1].stderr
        assert len(ollama.bodies("/api/chat")) == 1


def test_a_second_message_is_refused_during_a_turn(cere, ollama):
    conversation = cere.begin("ollama", ollama.script("a", {"text": "So far", "ending": "hang"}))
    wait_for(lambda: cere.said(conversation))
    assert "still working" in cere.run("ask", "--in", conversation, "more").stderr
    assert "still working" in cere.run("delete", conversation, "--yes").stderr
    assert cere.said(conversation, "user") == ["[[a]]"]
