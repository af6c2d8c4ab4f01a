import contextlib
import socket
import sqlite3

from harness.scripted_apis import ScriptedOpenAi


def findings(cere):
    return {each["id"]: each for each in cere.json("doctor")["findings"]}


def test_problems_are_told_apart(cere):
    cere.install_standin("codex")
    cere.env["STANDIN_VERSION"] = "0.1.0"
    with contextlib.closing(ScriptedOpenAi()) as api:
        api.connect(cere)
        api.key = "another"
        cere.ok("quit")
        with contextlib.closing(sqlite3.connect(cere.state / "cere.sqlite")) as database, database:
            database.execute("INSERT INTO unconfirmed_stops VALUES (1)")
        found = findings(cere)
    expected = {
        "ollama": ("problem", "network"),
        "openai": ("problem", "signIn"),
        "codex": ("problem", "protocol"),
        "claude": ("unavailable", "provider"),
        "unconfirmedStop": ("problem", "stop"),
        "memory": ("fine", "memory"),
        "listening": ("unavailable", "speech"),
    }
    assert {name: (found[name]["level"], found[name]["area"]) for name in expected} == expected
    assert "cere key set openai" in found["openai"]["text"]


def test_a_missing_program_is_named_with_its_feature(cere):
    cere.env["PATH"] = str(cere.root / "bin")
    assert "unavailable until it is installed" in findings(cere)["grim"]["text"]


def test_a_silent_server_is_not_waited_for(cere):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        cere.env["CERE_OLLAMA_HOST"] = f"127.0.0.1:{silent.getsockname()[1]}"
        assert findings(cere)["ollama"]["level"] == "unknown"


def test_diagnostics_are_shown_before_they_are_saved(cere, ollama):
    report = cere.project / "report.txt"
    assert "ollama" in cere.run("doctor", "--export", "report.txt").stderr
    assert not report.exists()
    shown = cere.run("doctor", "--export", "report.txt", "--yes").stderr
    assert report.read_text().strip() == shown.strip()
