"""A real Ollama server with a real, very small model."""

import contextlib
import json
import os
import socket
import subprocess

import pytest

from harness.profile import wait_for

TEMPLATE = "{{ range .Messages }}<|im_start|>{{ .Role }}\n{{ .Content }}<|im_end|>\n{{ end }}<|im_start|>assistant\n"


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    home = tmp_path_factory.mktemp("ollama")
    with contextlib.closing(socket.create_server(("127.0.0.1", 0))) as probe:
        host = f"127.0.0.1:{probe.getsockname()[1]}"
    options = {
        "env": {"HOME": str(home), "OLLAMA_HOST": host, "PATH": "/usr/bin"},
        "stdout": subprocess.DEVNULL,
        "stderr": subprocess.DEVNULL,
    }
    program = os.environ["CERE_TEST_OLLAMA"]
    recipe = home / "Modelfile"
    recipe.write_text(
        f'FROM {os.environ["CERE_TEST_MODEL"]}\nTEMPLATE """{TEMPLATE}"""\n'
        "PARAMETER temperature 0\nPARAMETER stop <|im_end|>\n"
    )
    with subprocess.Popen([program, "serve"], **options) as server:
        try:
            wait_for(lambda: subprocess.run([program, "list"], check=False, **options).returncode == 0)
            subprocess.run([program, "create", "smollm2", "-f", recipe], check=True, **options)
            yield host
        finally:
            server.terminate()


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
