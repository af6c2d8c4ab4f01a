"""A real Ollama server with a real, very small model."""

import json

import pytest

from harness.profile import wait_for


@pytest.fixture(autouse=True)
def _use_it(cere, address):
    cere.env["CERE_OLLAMA_HOST"] = address


def test_it_answers_and_remembers_after_a_restart(cere):
    reply = cere.json("ask", "What is the capital of France? Answer in one sentence.")
    assert "Paris" in reply["text"]
    cere.ok("quit")
    assert "Paris" in cere.ok("ask", "--in", reply["conversation"], "Repeat the name of that city.")


def test_stop_keeps_the_text_so_far(cere):
    conversation = cere.begin("ollama", "Write a very long story about a lighthouse.")
    wait_for(lambda: cere.said(conversation), 120)
    cere.ok("stop", conversation)
    assert cere.state_of(conversation) == "stopped"
    assert cere.said(conversation)[0]


def test_a_full_context_is_announced_and_never_overrun(cere):
    cere.ok("config", "set", "ollama.contextTokens", "512")
    conversation = cere.json("ask", "Say hello.")["conversation"]
    for turn in range(3):
        done = cere.run("ask", "--in", conversation, "--json", f"{'1, 2, 3, 4; ' * 15} Say goodbye {turn}.")
        assert json.loads(done.stdout)["text"], done.stderr
    assert "was left out" in done.stderr


def test_an_unknown_model_says_how_to_get_it(cere):
    assert "ollama pull absent" in cere.run("ask", "--provider", "ollama", "--model", "absent", "hello").stderr


def test_the_compatible_adapter_talks_to_its_v1_interface(cere, address):
    cere.ok("config", "set", "compatible.url", address)
    cere.ok("config", "set", "compatible.needsKey", "false")
    cere.ok("config", "set", "compatible.model", "smollm2:latest")  # The server may also hold the embedder.
    question = "ask", "--provider", "compatible"
    reply = cere.json(*question, "What is the capital of France? Answer in one sentence.")
    assert "Paris" in reply["text"]
    assert "Choose another model" in cere.run(*question, "--model", "absent", "hello").stderr
    assert "4096 tokens" in cere.run(*question, "1" * 5000).stderr

    cere.ok("config", "set", "compatible.streams", "false")
    assert "Paris" in cere.ok("ask", "--in", reply["conversation"], "Repeat the name of that city.")
    cere.ok("config", "reset", "compatible.streams")
    cere.ok("config", "set", "compatible.outputTokens", "5")
    cut = json.loads(cere.run(*question, "--json", "Write a very long story about a lighthouse.").stdout)
    assert (cut["state"], bool(cut["text"])) == ("incomplete", True)
