import json
import re

import pytest


def test_every_command_has_help_that_starts_nothing(cere):
    commands = re.findall(r"^  cere ([a-z]+)", cere.ok("--help"), re.MULTILINE)
    assert {
        "show",
        "toggle",
        "ask",
        "list",
        "transcript",
        "pending",
        "approve",
        "deny",
        "stop",
        "config",
        "status",
        "quit",
        "rpc",
        "watch",
    } <= set(commands)
    for command in commands:
        assert cere.ok(command, "--help").startswith(f"Usage: cere {command}")
    assert not cere.runtime.exists()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "cere ask"),
        (["frobnicate"], "no command"),
        (["list", "--wide"], "Unknown option"),
        (["approve"], "Usage: cere approve ID"),
        (["ask", "  "], "nothing to ask"),
        (["ask", "hello"], "No provider is ready"),
        (["ask", "--provider", "gpt", "hello"], "codex, claude"),
        (["ask", "--provider", "ollama", "--model=--evil", "hello"], "not the name of a model"),
        (["transcript", "nothing"], "no conversation"),
        (["config", "get", "nothing"], "no setting"),
        (["config", "set", "agents.idleSeconds", "-5"], "from 1 to 86400"),
        (["config", "set", "ollama.url", "ftp://host"], "HTTP or HTTPS"),
        (["rpc", "conversation.list", "{"], "Not valid JSON"),
    ],
)
def test_a_mistake_is_explained_on_standard_error(cere, arguments, cause):
    done = cere.run(*arguments, "--json")
    assert done.returncode != 0
    assert done.stdout == ""
    assert cause in done.stderr


def test_a_setting_is_stored_and_printed_bare(cere):
    cere.ok("config", "set", "Ollama.URL", " example.test:8080/ ")
    cere.ok("quit")
    assert cere.ok("config", "get", "ollama.url") == "http://example.test:8080\n"
    cere.ok("config", "reset", "ollama.url")
    assert cere.json("config", "get", "ollama.url") == ""


@pytest.mark.parametrize(
    ("piped", "sent"),
    [
        (b"", "- explain"),
        (b" \n", "- explain"),
        (b"\xef\xbb\xbflog \xc3\xa9\n", "- explain\n\nlog é\n"),
        ("log é\n".encode("utf-16"), "- explain\n\nlog é\n"),
    ],
)
def test_piped_input_follows_the_text(cere, ollama, piped, sent):
    assert cere.run("ask", "- explain", "--provider", "Ollama", piped=piped).returncode == 0
    assert ollama.chats() == [[("user", sent)]]


@pytest.mark.parametrize(
    ("piped", "cause"), [(b"caf\xe9", "not UTF-8"), (b"x" * 2_000_000, "over the limit")], ids=["latin-1", "huge"]
)
def test_unusable_piped_input_is_refused_before_anything_starts(cere, piped, cause):
    assert cause in cere.run("ask", "explain", piped=piped).stderr
    assert not cere.runtime.exists()


def test_piped_input_that_comes_in_many_reads_is_whole(cere):
    cere.install_standin("codex")
    log = "".join(f"line {number}\n" for number in range(100_000))
    assert cere.run("ask", "--provider", "codex", "--trust", piped=log.encode()).returncode == 0
    assert cere.said(cere.json("list")[0]["id"], "user") == [log]


def test_watch_gives_a_snapshot_and_then_events(cere, ollama):
    with cere.start("watch") as watching:
        assert json.loads(watching.stdout.readline())["method"] == "snapshot"
        cere.ok("ask", "hello")
        cere.ok("quit")
        events = [json.loads(line) for line in watching.stdout]
    assert [event["params"]["text"] for event in events if event["method"] == "message.appended"] == ["ok"]
    assert "broker.stopping" in [event["method"] for event in events]
    assert watching.returncode == 0


def test_quit_starts_nothing(cere):
    cere.ok("quit")
    assert not cere.state.exists()
