"""`cere terminal`, its hooks, the overview and the Waybar stream."""

import contextlib
import json
import subprocess

import pytest

from harness.linked import IdleClaude, put_on_path, states
from harness.profile import frozen, wait_for

TOUCH = {"tool_name": "Bash", "tool_input": {"command": 'touch "é\\"', "description": "May I?"}}


@pytest.fixture
def linked(cere):
    with contextlib.closing(IdleClaude(cere)) as agent:
        agent.fire("UserPromptSubmit", prompt="Trim the\nwick")
        yield agent


def test_the_agent_gets_its_arguments_and_signals_and_gives_its_exit_code(cere):
    put_on_path(cere, "claude", 'shift 2; printf "[%s]" "$@"; grep SigIgn /proc/$$/status; exit 7')
    words = ["--help", "--json", "-qmljsdebugger=x", "", "two words"]
    done = cere.run("terminal", "claude", *words)
    direct = subprocess.run(["claude", "a", "b", *words], env=cere.env, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout, done.stderr) == (7, direct.stdout, "")
    assert not list(cere.home.glob(".*"))
    assert cere.run("terminal", "codex").returncode == 127


def test_only_the_skip_switch_adds_the_bypass_flag_and_says_so(cere):
    put_on_path(cere, "claude", 'shift 2; echo "$@"')
    assert cere.ok("terminal", "claude", "hi") == "hi\n"
    cere.ok("config", "set", "assistance.skipCliPrompts", "on")
    done = cere.run("terminal", "claude", "hi")
    assert done.stdout == "--dangerously-skip-permissions hi\n"
    assert "Skip CLI permission prompts" in done.stderr
    assert cere.ok("terminal", "claude", "--permission-mode=plan") == "--permission-mode=plan\n"


@pytest.mark.parametrize(("answer", "behavior"), [("approve", "allow"), ("deny", "deny")])
def test_a_request_is_answered_from_cere(cere, linked, answer, behavior):
    hook = linked.begin("PermissionRequest", **TOUCH)
    approval = cere.next_approval()
    assert (approval["summary"], states(cere)) == (TOUCH["tool_input"]["command"], ["waiting"])
    cere.ok(answer, approval["id"])
    assert json.loads(hook.communicate()[0])["hookSpecificOutput"]["decision"]["behavior"] == behavior
    assert states(cere) == ["working"]
    linked.fire("Stop")
    assert "Done" in cere.ok("overview")
    assert cere.json("next", "--print")["title"] == "Trim the wick"


def test_an_answer_in_the_terminal_withdraws_the_request(cere, linked):
    hook = linked.begin("PermissionRequest", **TOUCH)
    cere.next_approval()
    linked.fire("PostToolUse", tool_name="Read", tool_input={"file_path": "other"})
    assert states(cere) == ["waiting"]
    linked.fire("PostToolUse", **TOUCH)
    assert (hook.communicate()[0], cere.json("pending"), states(cere)) == ("", [], ["working"])


def test_a_hook_never_decides_by_itself(cere, linked):
    assert linked.fire("PermissionRequest", tool_name="Bash", tool_input={"command": "x" * 9_000_000}) == ""
    assert cere.rpc("overview.get")["tally"]["ownPrompts"] == 1

    broker = cere.broker_pid()
    with frozen(broker):
        assert linked.fire("PermissionRequest", **TOUCH) == ""
    linked.fire("Stop")
    wait_for(lambda: not cere.json("pending"))

    hook = linked.begin("PermissionRequest", **TOUCH)
    cere.next_approval()
    cere.kill_broker()
    assert (hook.communicate()[0], hook.returncode) == ("", 0)
    assert linked.fire("PermissionRequest", **TOUCH) == ""

    assert states(cere) == []
    linked.fire("UserPromptSubmit", prompt="Again")
    assert states(cere) == ["working"]


def test_a_killed_terminal_leaves_with_its_request(cere, linked):
    [entry] = cere.json("overview")["entries"]
    assert "still open" in cere.run("takeover", entry["id"]).stderr
    hook = linked.begin("PermissionRequest", **TOUCH)
    cere.next_approval()
    linked.close()
    assert (hook.communicate()[0], cere.json("pending"), states(cere)) == ("", [], [])


def test_the_longest_wait_comes_first(cere, linked):
    cere.install_standin("codex")
    first = cere.begin("codex", cere.script("a", {"command": "ls"}))
    cere.next_approval()
    linked.fire("PermissionRequest", tool_name="ExitPlanMode", tool_input={"plan": "Go"})
    assert (states(cere), cere.json("next", "--print")["id"]) == (["waiting", "waiting"], first)
    cere.ok("stop", first)
    assert cere.json("next", "--print")["terminal"]


def test_the_waybar_stream_follows_the_broker_and_never_starts_it(cere):
    with cere.start("status", "--waybar") as stream:

        def until(state):
            return next(line for line in map(json.loads, stream.stdout) if line["class"] == state)

        try:
            until("off")
            assert not (cere.runtime / "broker.sock").exists()
            with contextlib.closing(IdleClaude(cere)) as agent:
                agent.fire("UserPromptSubmit", prompt="a <b> & c")
                module = until("working")
                assert module["text"] == "1 working"
                assert "a &lt;b&gt; &amp; c" in module["tooltip"]
            until("idle")
            cere.ok("quit")
            until("off")
        finally:
            stream.kill()
