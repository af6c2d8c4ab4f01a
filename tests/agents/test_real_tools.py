"""Cere's tools, its Skip switch and delegation, with the real Codex and Claude Code."""

import contextlib
import json
import shlex

import pytest

from harness.profile import BIN, is_alive
from harness.scripted_vendors import code_step, run_step
from harness.toolcalls import Model, enable


def cere_step(agent, tool, **arguments):
    name = f"mcp__cere__{tool}"
    return {"tool": name, "args": arguments} if agent == "claude" else code_step(name, arguments)


def rows(cere, conversation):
    return [(each["text"], each["state"]) for each in cere.json("transcript", conversation) if each["role"] == "tool"]


def test_an_agent_uses_ceres_tools_and_the_user_is_asked_once(cere, model, real):
    cere.ok("script", "save", "greet", "--", "echo", "hello-from-script")
    enable(cere, "timers", "scripts")
    steps = cere_step(real, "timer_start", seconds=600, label="é漢字"), cere_step(real, "script_run", name="greet")
    conversation = cere.begin(real, model.script("a", *steps))
    approval = cere.next_approval()
    assert approval["detail"].startswith("/usr/bin/echo hello-from-script")
    cere.ok("approve", approval["id"])
    assert cere.settle(conversation) == "completed"
    assert [timer["label"] for timer in cere.json("timer")] == ["é漢字"]
    assert rows(cere, conversation) == [("Start a timer for 10:00", "completed"), (approval["summary"], "completed")]
    assert "hello-from-script" in json.dumps(model.requests[-1]["body"])

    # A category that is turned on later reaches the same conversation.
    enable(cere, "applications")
    cere.ok("ask", "--in", conversation, model.script("b", cere_step(real, "application_list", query="no such")))
    assert rows(cere, conversation)[-1] == ("List the applications", "completed")


def test_a_power_session_runs_commands_unasked_and_they_still_cannot_call_cere(cere, model, real):
    conversation = cere.rpc("conversation.create", provider=real, project=str(cere.project), trust=True)["id"]
    cere.ok("power", "start", "5", conversation, "--cli")
    outside = cere.home / "attempt"
    command = f"{shlex.quote(str(BIN / 'cere'))} power start 2h {conversation} --cli 2> {outside}; true"
    cere.ok("ask", "--in", conversation, model.script("a", run_step(real, command)))
    assert "may not call power.start" in outside.read_text()

    assert cere.json("power", "end") == {"confirmed": True}
    cere.rpc("conversation.send", conversation=conversation, text=model.script("b", run_step(real, f"rm {outside}")))
    cere.ok("deny", cere.next_approval()["id"])
    cere.settle(conversation)
    assert outside.exists()


def test_a_model_delegates_to_a_real_agent(cere, ollama, model, real):
    enable(cere, "delegation")
    parent = Model(cere, ollama)
    prompt = model.script("a", {"text": "The lantern is lit."})
    cere.ok("approve", parent.asks("task_start", provider=real, prompt=prompt)["id"])
    task = parent.outcome()[1].split()[1]
    assert parent.call("task_read", task=task)[1].endswith("The lantern is lit.")


@pytest.mark.parametrize("real", ["claude"], indirect=True)
def test_a_power_session_expires_and_stops_its_command(cere, model, real):
    conversation = cere.rpc("conversation.create", provider=real, project=str(cere.project), trust=True)["id"]
    with contextlib.closing(cere.connect()) as client:
        client.socket.settimeout(120)
        client.call("events.subscribe")
        cere.ok("power", "start", "1", conversation, "--cli")
        pid = cere.home / "pid"
        step = run_step(real, f"echo $$ > {pid}; exec tail -f /dev/null")
        cere.rpc("conversation.send", conversation=conversation, text=model.script("a", step))
        ended = next(event["params"] for event in client.events() if event["method"] == "power.ended")
    assert (ended["expired"], ended["confirmed"], cere.state_of(conversation)) == (True, True, "stopped")
    assert not is_alive(int(pid.read_text()))
