"""Listing, importing and forking the real agents' own histories."""

import json
import subprocess

from harness.profile import wait_for


def outside(cere, agent, prompt):
    """The command that holds a conversation without Cere."""
    program = cere.env[f"CERE_{agent.upper()}_BIN"]
    return [program, "exec", prompt] if agent == "codex" else [program, "-p", prompt]


def test_a_past_conversation_is_listed_imported_once_and_continued(cere, model, real):
    assert cere.json("history", real) == []
    prompt = "remember heron " + model.script("a", {"text": "Noted."})
    subprocess.run(outside(cere, real, prompt), env=cere.env, cwd=cere.project, stdin=subprocess.DEVNULL, check=True)
    [past] = cere.json("history", real)
    assert (past["title"], past["project"]) == (prompt, str(cere.project))

    assert "--yes" in cere.run("import", real, past["id"], "--trust").stderr
    assert "--trust" in cere.run("import", real, past["id"], "--yes").stderr
    assert "no such conversation" in cere.run("import", real, "../absent", "--yes", "--trust").stderr
    conversation = cere.json("import", real, f" {past['id'].upper()} ", "--yes", "--trust")["id"]
    assert [(m["role"], m["text"]) for m in cere.json("transcript", conversation)] == [
        ("user", prompt),
        ("assistant", "Noted."),
    ]
    assert conversation in cere.run("import", real, past["id"], "--yes", "--trust").stderr
    assert cere.json("history", real)[0]["conversation"] == conversation
    cere.ok("ask", "--in", conversation, "again")
    assert "remember heron" in json.dumps(model.last_body())
    assert "<earlier>" not in json.dumps(model.last_body())


def test_a_conversation_that_is_still_running_outside_is_not_written_to(cere, model, real):
    command = outside(cere, real, model.script("a", {"text": "word " * 600, "delay": 0.1}))
    with subprocess.Popen(
        command, env=cere.env, cwd=cere.project, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL
    ) as running:
        try:
            [past] = wait_for(lambda: cere.json("history", real))
            done = cere.run("import", real, past["id"], "--yes", "--trust")
            if real == "codex":
                done = cere.run("ask", "--in", done.stdout.strip(), "again")
            assert {"codex": "Another Codex", "claude": f"process {running.pid}"}[real] in done.stderr
        finally:
            running.kill()


def test_a_fork_has_the_history_up_to_its_making_and_goes_its_own_way(cere, model, real):
    config = (cere.home / ".codex/config.toml").read_text()
    source = cere.json("ask", "--provider", real, "--trust", "remember heron")["conversation"]
    fork = cere.json("fork", source)["id"]
    assert cere.said(fork, "user") == ["remember heron"]
    cere.ok("ask", "--in", source, "only in the source")
    cere.ok("ask", "--in", fork, "only in the fork")
    seen = json.dumps(model.last_body())
    assert ["remember heron" in seen, "only in the source" in seen, "<earlier>" in seen] == [True, False, False]
    cere.ok("quit")
    cere.ok("ask", "--in", source, "again")
    assert "only in the fork" not in json.dumps(model.last_body())
    assert (cere.home / ".codex/config.toml").read_text() == config
