"""The real Codex and Claude Code: turns, approvals, stopping and resuming."""

import json

import pytest

from harness.profile import is_alive, wait_for
from harness.scripted_vendors import edit_steps, run_step

MIXED = "é漢字🙂 <nods> use vector<int> here"


def test_it_is_found_with_its_models_and_efforts(cere, real):
    [provider] = cere.json("providers", real)
    assert provider["status"]["readiness"] == "ready", provider
    assert any("high" in entry["efforts"] for entry in provider["status"]["models"])


def test_it_streams_and_resumes_after_a_restart(cere, model, real):
    config = (cere.home / ".codex/config.toml").read_text()
    reply = cere.json("ask", "--provider", real, "--trust", model.script("a", {"text": MIXED}), "remember heron")
    assert (reply["state"], reply["text"]) == ("completed", MIXED)
    cere.ok("quit")
    assert cere.ok("ask", "--in", reply["conversation"], model.script("b", {"text": "again"})) == "again\n"
    assert "remember heron" in json.dumps(model.last_body())
    assert (cere.home / ".codex/config.toml").read_text() == config


def test_it_resumes_after_the_broker_is_killed_mid_reply(cere, model, real):
    conversation = cere.json("ask", "--provider", real, "--trust", "remember heron")["conversation"]
    cere.rpc(
        "conversation.send", conversation=conversation, text=model.script("a", {"text": "word " * 600, "delay": 0.1})
    )
    wait_for(lambda: len(cere.said(conversation)) == 2)
    cere.kill_broker()
    assert cere.state_of(conversation) == "interrupted"
    assert cere.ok("ask", "--in", conversation, model.script("b", {"text": "again"})) == "again\n"
    assert "remember heron" in json.dumps(model.last_body())


@pytest.mark.parametrize(("answer", "runs"), [("approve", True), ("deny", False)])
def test_it_obeys_the_answer_to_a_command(cere, model, real, answer, runs):
    conversation = cere.begin(real, model.script("a", run_step(real, "touch 'é漢字🙂'"), {"text": "done"}))
    approval = cere.next_approval()
    assert (approval["kind"], approval["reason"]) == ("command", "May I?")
    assert "é漢字🙂" in approval["summary"]
    cere.ok(answer, approval["id"])
    assert cere.settle(conversation) == "completed"
    assert (cere.project / "é漢字🙂").exists() == runs
    assert [m["state"] for m in cere.json("transcript", conversation) if m["role"] == "tool"] == [
        "completed" if runs else "denied"
    ]


@pytest.mark.parametrize(("answer", "content"), [("approve", "new\n"), ("deny", "old\n")])
def test_it_obeys_the_answer_to_an_edit(cere, model, real, answer, content):
    path = cere.project / "notes.txt"
    path.write_text("old\n")
    conversation = cere.begin(real, model.script("a", *edit_steps(real, path), {"text": "done"}))
    approval = cere.next_approval()
    assert (approval["kind"], approval["summary"]) == ("fileChange", "notes.txt")
    assert "-old\n+new\n" in approval["detail"]
    cere.ok(answer, approval["id"])
    assert cere.settle(conversation) == "completed"
    assert path.read_text() == content


def test_stop_ends_a_running_command_and_the_next_message_works(cere, model, real):
    marker = cere.project / "pid"
    command = f"sh -c 'trap \"\" TERM; echo $$ > {marker}; sleep 300'"
    conversation = cere.begin(real, model.script("a", run_step(real, command), {"text": "word " * 600, "delay": 0.1}))
    cere.ok("approve", cere.next_approval()["id"])
    pid = int(wait_for(lambda: marker.exists() and marker.read_text()))
    assert cere.json("stop", conversation) == {"confirmed": True}
    assert not is_alive(pid)
    assert cere.state_of(conversation) == "stopped"
    assert cere.ok("ask", "--in", conversation, model.script("b", {"text": "again"})) == "again\n"


def test_a_chosen_model_and_effort_reach_the_server(cere, model, real):
    [provider] = cere.json("providers", real)
    chosen = [entry["id"] for entry in provider["status"]["models"] if "low" in entry["efforts"]][-1]
    conversation = cere.json("ask", "--provider", real, "--trust", "one")["conversation"]
    cere.ok("ask", "--in", conversation, "--model", chosen, "--effort", "Low", "two")
    request = model.last_body()
    assert chosen.partition("[")[0] in request["model"]
    assert (request.get("reasoning") or request["output_config"])["effort"] == "low"


def test_a_refusing_server_fails_the_turn(cere, model, real):
    model.default = {"status": 400}
    done = cere.run("ask", "--provider", real, "--trust", "--json", "hello")
    assert json.loads(done.stdout)["state"] == "failed"
    assert "scripted failure" in done.stderr


def test_signed_out_is_said_with_the_way_out(cere, model, real):
    cere.ok("config", "reset", "agents.passApiKeys")
    config = cere.home / ".codex/config.toml"
    config.write_text(config.read_text().replace('env_key = "SCRIPTED_KEY"', "requires_openai_auth = true"))
    assert cere.json("providers", real)[0]["status"]["readiness"] == "signedOut"
    assert "login` in a terminal" in cere.run("ask", "--provider", real, "--trust", "hello").stderr


@pytest.mark.parametrize("first", ["two", "/unknown"])
def test_a_conversation_goes_on_when_the_agent_has_lost_its_history(cere, model, real, first):
    conversation = cere.json("ask", "--provider", real, "--trust", "one")["conversation"]
    cere.ok("quit")
    for pattern in ".claude/projects/**/*.jsonl", ".codex/sessions/**/*.jsonl", ".codex/*.sqlite*":
        for path in cere.home.glob(pattern):
            path.unlink()
    assert "no longer has this conversation's history" in cere.run("ask", "--in", conversation, first).stderr
    cere.run("ask", "--in", conversation, first)  # Claude Code takes it only now.
    assert cere.ok("ask", "--in", conversation, "three") == "ok\n"
    assert "user: one" in json.dumps(model.last_body())
