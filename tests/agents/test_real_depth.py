"""The real Codex and Claude Code: questions, forms, subagents, images, access, personality and tokens."""

import json
import sys

import pytest

from harness.pictures import small_png
from harness.profile import ROOT, is_alive, wait_for
from harness.scripted_vendors import code_step, edit_steps, run_step

SLOW = {"text": "word " * 600, "delay": 0.1}


def seen(model):
    return json.dumps(model.last_body())


def subagents(cere, conversation):
    return [message for message in cere.json("transcript", conversation) if message["role"] == "subagent"]


def spawn_step(agent, prompt):
    if agent == "claude":
        return {"tool": "Agent", "args": {"description": "count files", "prompt": prompt}}
    arguments = {"task_name": "count_files", "message": prompt, "fork_turns": "none"}
    return {"tool": "spawn_agent", "namespace": "collaboration", "args": arguments}


def test_a_question_waits_for_the_user_even_when_prompts_are_skipped(cere, model, real):
    cere.ok("config", "set", "assistance.skipCliPrompts", "true")
    options = [{"label": "Red", "description": "warm"}, {"label": "Blue", "description": "cool"}]
    questions = {
        "claude": (
            "AskUserQuestion",
            {"question": "Which?", "header": "Colour", "multiSelect": True, "options": options},
        ),
        "codex": ("request_user_input_async", {"title": "Which?", "options": ["Red", "Blue"]}),
    }
    tool, question = questions[real]
    conversation = cere.begin(real, model.script("a", {"tool": tool, "args": {"questions": [question]}}))
    form = cere.next_approval()
    assert (form["kind"], form["summary"]) == ("question", "Which?")
    assert cere.state_of(conversation) == "waiting"
    cere.ok("answer", form["id"], "1, teal")
    assert cere.settle(conversation) == "completed"
    assert {"claude": "Red, teal", "codex": "My answer: 1, teal"}[real] in seen(model)


@pytest.mark.parametrize("mode", ["form", "url"])
def test_an_mcp_servers_request_reaches_the_user_and_the_answer_comes_back(cere, model, real, mode):
    server = {"command": sys.executable, "args": [str(ROOT / "tests/harness/mcp_form_server.py")]}
    (cere.home / ".claude.json").write_text(json.dumps({"mcpServers": {"forms": server}}))
    with (cere.home / ".codex/config.toml").open("a") as config:
        config.write(f'[mcp_servers.forms]\ncommand = "{server["command"]}"\nargs = {json.dumps(server["args"])}\n')
    fields = {"count": {"type": "integer"}, "tags": {"type": "array", "items": {"type": "string", "enum": ["a", "b"]}}}
    request = {"message": "Tell me", "requestedSchema": {"type": "object", "properties": fields}}
    if mode == "url":
        request = {"mode": "url", "message": "Sign in", "url": "https://example.org/a", "elicitationId": "1"}
    call = {"tool": "mcp__forms__ask", "args": request} if real == "claude" else code_step("mcp__forms__ask", request)
    conversation = cere.begin(real, model.script("a", call))
    leave = cere.next_approval()
    assert leave["kind"] == "tool"
    cere.ok("approve", leave["id"])
    asked = cere.next_approval()
    assert asked["kind"] == {"form": "question", "url": "link"}[mode]
    cere.ok(*(["answer", asked["id"], "7", "b"] if mode == "form" else ["approve", asked["id"]]))
    assert cere.settle(conversation) == "completed"
    [result] = [json.loads(m["detail"]) for m in cere.json("transcript", conversation) if m["detail"].startswith("{")]
    assert result["action"] == "accept"
    assert mode == "url" or result["content"] == {"count": 7, "tags": ["b"]}


def test_a_subagent_keeps_its_parent_busy_and_its_words_stay_in_activity(cere, model, real):
    child = model.script("child", run_step(real, "touch child"), {"text": "child done"})
    conversation = cere.begin(real, model.script("a", spawn_step(real, child), {"text": "parent done"}))
    approval = cere.next_approval()
    wait_for(lambda: "parent done" in cere.said(conversation))
    summary = cere.rpc("conversation.get", conversation=conversation)
    assert (summary["state"], summary["subagents"]) == ("waiting", 1)
    assert wait_for(lambda: subagents(cere, conversation)[0]["detail"])
    cere.ok("approve", approval["id"])
    assert cere.settle(conversation) == "completed"
    [row] = subagents(cere, conversation)
    assert (row["text"], row["state"]) == ("count files", "completed")
    assert "child done" in row["detail"]
    assert "child done" not in cere.said(conversation)


def test_stop_reaches_a_subagents_command(cere, model, real):
    marker = cere.project / "pid"
    child = model.script("child", run_step(real, f"sh -c 'echo $$ > {marker}; exec sleep 300'"), SLOW)
    conversation = cere.begin(real, model.script("a", spawn_step(real, child), {"text": "parent done"}))
    cere.ok("approve", cere.next_approval()["id"])
    pid = int(wait_for(lambda: marker.exists() and marker.read_text()))
    assert cere.json("stop", conversation) == {"confirmed": True}
    assert not is_alive(pid)
    assert [row["state"] for row in subagents(cere, conversation)] in (["stopped"], ["interrupted"])
    assert cere.rpc("conversation.get", conversation=conversation)["subagents"] == 0


def test_a_command_left_in_the_background_keeps_the_turn_open_until_it_ends(cere, model, real):
    command = "until test -e go; do sleep 0.1; done"
    if real == "claude":
        step = {"tool": "Bash", "args": {"command": command, "description": "wait", "run_in_background": True}}
    else:
        step = code_step("exec_command", {"cmd": command, "yield_time_ms": 300})
    cere.ok("config", "set", "assistance.skipCliPrompts", "true")
    conversation = cere.begin(real, model.script("a", step, {"text": "started"}))
    wait_for(lambda: "started" in cere.said(conversation) and subagents(cere, conversation))
    assert cere.state_of(conversation) == "working"
    (cere.project / "go").touch()
    assert cere.settle(conversation) == "completed"
    assert [row["state"] for row in subagents(cere, conversation)] == ["completed"]


def test_images_personality_and_tokens(cere, model, real):
    (cere.project / "shot.png").write_bytes(small_png())
    conversation = cere.json("ask", "--provider", real, "--trust", "--attach", "shot.png", "look")["conversation"]
    assert "image/png" in seen(model)
    assert "Your name is Cere" in seen(model)
    personality = "Speak in rhyme. " * 240 + "Never stop."
    cere.ok("config", "set", "assistant.personality", personality)
    cere.ok("ask", "--in", conversation, "two")
    assert personality in seen(model)
    cere.ok("quit")
    cere.ok("ask", "--in", conversation, "three")
    usage = cere.rpc("conversation.get", conversation=conversation)["usage"]
    assert (usage["input"], usage["output"]) == (300, 30)
    assert 100 <= usage["context"] < usage["contextLimit"]


def test_read_only_reads_and_changes_nothing_even_when_prompts_are_skipped(cere, model, real):
    cere.ok("config", "set", "assistance.skipCliPrompts", "true")
    path = cere.project / "notes.txt"
    path.write_text("old\nheron\n")
    reading = [code_step("exec_command", {"cmd": "cat notes.txt"})] if real == "codex" else []
    prompt = model.script("a", *reading, *edit_steps(real, path), run_step(real, "touch made"))
    assert cere.json("ask", "--provider", real, "--trust", "--read-only", prompt)["state"] == "completed"
    assert "heron" in seen(model)
    assert (path.read_text(), (cere.project / "made").exists()) == ("old\nheron\n", False)


def test_a_temporary_conversation_survives_a_stop_and_reaches_no_file(cere, model, real):
    conversation = cere.json("ask", "--provider", real, "--trust", "--temporary", "remember heron")["conversation"]
    cere.ok("stop", conversation)
    cere.ok("ask", "--in", conversation, "and egret")
    assert "remember heron" in seen(model)
    cere.ok("quit")
    files = [path for path in cere.root.rglob("*") if path.is_file() and not path.is_symlink()]
    assert [path for path in files if b"remember heron" in path.read_bytes()] == []
