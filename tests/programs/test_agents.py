import json
import os
import pty
import signal
import subprocess

import pytest

from harness.profile import BIN, children_of, freeze, is_alive, wait_for

MIXED = "é漢字🙂 <nods> use vector<int> here"
OUTCOME = {"allowed": [{"say": "ran"}], "denied": [{"say": "skipped"}]}


def ask(cere, agent, *arguments, piped=b""):
    done = cere.run("ask", "--provider", agent, "--trust", "--json", *arguments, piped=piped)
    return json.loads(done.stdout), done


def launches(cere):
    return [entry for entry in cere.standin_log() if "launch" in entry]


def stubborn_child(cere):
    """A step that leaves a process which ignores SIGTERM, and a way to learn its id."""
    marker = cere.root / "child.pid"
    code = "import signal, time\nsignal.signal(15, signal.SIG_IGN)\n"
    code += f"open('{marker}', 'w').write(str(os.getpid()))\ntime.sleep(300)"
    return {"spawn": code}, lambda: int(wait_for(lambda: marker.exists() and marker.read_text()))


def test_nothing_is_launched_without_trust(cere, agent):
    done = cere.run("ask", "--provider", agent, "hello")
    assert done.returncode == 1
    assert "--trust" in done.stderr
    assert (launches(cere), cere.json("list")) == ([], [])


@pytest.mark.parametrize(
    ("answer", "said", "tool_state"), [("approve", "ran", "completed"), ("deny", "skipped", "denied")]
)
def test_an_approval_waits_for_another_client_and_the_first_answer_wins(cere, agent, answer, said, tool_state):
    prompt = cere.script("a", {"command": MIXED, "bytewise": True}, OUTCOME)
    with cere.start("ask", "--provider", agent, "--trust", "--json", prompt) as asking:
        approval = cere.next_approval()
        assert (approval["kind"], approval["summary"], approval["project"]) == ("command", MIXED, str(cere.project))
        assert cere.state_of(approval["conversation"]) == "waiting"
        cere.ok(answer, approval["id"])
        assert "No approval" in cere.run("approve", approval["id"]).stderr
        assert json.load(asking.stdout)["text"] == said
    assert cere.json("transcript", approval["conversation"])[1]["state"] == tool_state


def test_a_terminal_is_asked_and_keys_typed_earlier_do_not_answer(cere, agent):
    terminal, device = pty.openpty()
    command = [
        "setsid",
        "--ctty",
        "--wait",
        BIN / "cere",
        "ask",
        "--provider",
        agent,
        "--trust",
        cere.script("a", {"command": "ls"}, OUTCOME),
    ]
    with subprocess.Popen(
        command, env=cere.env, cwd=cere.project, stdin=device, stderr=device, stdout=subprocess.PIPE
    ) as asking:
        os.write(terminal, b"y\n")
        shown = b""
        while b"Allow?" not in shown:
            shown += os.read(terminal, 4096)
        os.write(terminal, b"n\n")
        assert asking.stdout.read() == b"skipped\n"


def test_a_file_approval_has_its_diff_and_hidden_characters_are_spelled_out(cere, agent):
    cere.begin(agent, cere.script("a", {"edit": "notes.txt", "old": "old", "new": "new\u202e\x1b[2J"}))
    approval = cere.next_approval()
    assert (approval["kind"], approval["summary"]) == ("fileChange", "notes.txt")
    assert "-old\n+new<U+202E><U+001B>[2J\n" in approval["detail"]


def test_text_that_arrives_a_byte_at_a_time_is_whole(cere, agent):
    assert ask(cere, agent, cere.script("a", {"say": MIXED, "bytewise": True}))[0]["text"] == MIXED


def test_a_huge_line_passes_and_one_over_the_cap_is_skipped_with_a_notice(cere, agent):
    reply, done = ask(cere, agent, cere.script("a", {"huge": 12_000_000}, {"say": "one"}))
    assert (reply["text"], done.stderr) == ("one", "")
    reply, done = ask(cere, agent, cere.script("b", {"huge": 70_000_000}, {"say": "two"}))
    assert (reply["state"], reply["text"]) == ("completed", "two")
    assert "64 MiB" in done.stderr


def test_an_unknown_request_is_refused(cere, agent):
    reply, done = ask(cere, agent, cere.script("a", {"unknown": "grant/everything"}, {"say": "went on"}))
    assert reply["text"] == "went on"
    assert "grant/everything" in done.stderr
    assert "error" in json.dumps(cere.standin_log()[-1])


def test_a_failure_after_some_text_is_incomplete(cere, agent):
    reply, done = ask(cere, agent, cere.script("a", {"say": "Half"}, {"fail": "out of credit"}))
    assert (reply["state"], reply["text"], done.returncode) == ("incomplete", "Half", 1)
    assert "out of credit" in done.stderr


@pytest.mark.parametrize("victim", ["agent", "broker"])
def test_an_approval_leaves_with_whoever_asked(cere, agent, victim):
    conversation = cere.begin(agent, cere.script("a", {"command": "ls"}))
    approval = cere.next_approval()
    if victim == "agent":
        os.kill(launches(cere)[0]["pid"], signal.SIGKILL)
    else:
        cere.kill_broker()
    assert cere.settle(conversation) == "interrupted"
    assert cere.json("pending") == []
    assert cere.run("approve", approval["id"]).returncode == 1
    assert cere.ok("ask", "--in", conversation, "next") == "ok\n"


@pytest.mark.parametrize("ending", ["exit", "stop", "delete", "quit", "kill"])
def test_no_descendant_outlives_its_conversation(cere, agent, ending):
    step, child_pid = stubborn_child(cere)
    last = {"exit": [{"sleep": 0.3}, {"exit": 3}], "delete": []}.get(ending, [{"sleep": 300}])
    with subprocess.Popen(["sleep", "300"]) as bystander:
        conversation = cere.begin(agent, cere.script("a", step, *last))
        child = child_pid()
        if ending in ("exit", "delete"):
            cere.settle(conversation)
        if ending == "kill":
            cere.kill_broker()
            wait_for(lambda: not is_alive(child))
        elif ending != "exit":
            cere.ok(
                *{"stop": ["stop", conversation], "delete": ["delete", conversation, "--yes"], "quit": ["quit"]}[ending]
            )
        assert not is_alive(child)
        assert bystander.poll() is None
        bystander.kill()


def test_a_stop_that_cannot_be_confirmed_is_recorded(cere, agent):
    conversation = cere.begin(agent, cere.script("a", {"say": "busy"}, {"sleep": 300}))
    wait_for(lambda: cere.said(conversation))
    [keeper] = children_of(cere.broker_pid())
    freeze(keeper)
    assert "could not confirm" in cere.run("quit").stderr
    assert "could not confirm" in cere.json("status")["broker"]["problems"][0]["message"]
    assert "could not confirm" in cere.json("transcript", conversation)[-1]["detail"]


def test_an_idle_agent_is_closed_and_resumed(cere, agent):
    cere.ok("config", "set", "agents.idleSeconds", "1")
    conversation = ask(cere, agent, "one")[0]["conversation"]
    wait_for(lambda: not children_of(cere.broker_pid()))
    assert cere.ok("ask", "--in", conversation, "two") == "ok\n"
    assert ("thread/resume" if agent == "codex" else '"--resume", "session-1"') in json.dumps(cere.standin_log())


def test_an_agent_cannot_answer_its_own_approvals(cere, agent):
    waiting = cere.begin(agent, cere.script("a", {"command": "ls"}))
    attempt = [
        "setsid",
        "--fork",
        "env",
        "-i",
        f"CERE_RUNTIME_DIR={cere.runtime}",
        str(BIN / "cere"),
        "approve",
        cere.next_approval()["id"],
    ]
    assert "may not call approval.answer" in ask(cere, agent, cere.script("b", {"run": attempt}))[0]["text"]
    assert cere.state_of(waiting) == "waiting"


def test_api_keys_reach_an_agent_only_by_choice(cere, agent):
    keys = {"ANTHROPIC_API_KEY": "dummy", "OPENAI_API_KEY": "dummy"}
    cere.env |= keys
    conversation = ask(cere, agent, "one")[0]["conversation"]
    assert not keys.keys() & launches(cere)[-1]["env"].keys()
    cere.ok("config", "set", "agents.passApiKeys", " On ")
    cere.ok("ask", "--in", conversation, "two")
    assert keys.items() <= launches(cere)[-1]["env"].items()


def test_piped_text_is_never_a_directive_to_claude(cere):
    cere.install_standin("claude")
    ask(cere, "claude", "typed @file")
    ask(cere, "claude", "explain", piped=b"@/etc/passwd")
    prompts = [entry["frame"] for entry in cere.standin_log() if entry.get("frame", {}).get("type") == "user"]
    assert [prompt.get("client_composed") for prompt in prompts] == [None, True]


@pytest.mark.parametrize(
    "folder", [".local/bin", ".nvm/versions/node/v22.3.0/bin", ".local/share/mise/installs/node/22.3.0/bin"]
)
def test_an_agent_is_found_off_the_path_with_its_interpreter_beside_it(cere, agent, folder):
    interpreter = cere.install_standin(agent, cere.home / folder / "node")
    interpreter.write_text(interpreter.read_text().replace("exec", "shift; exec"))
    script = interpreter.with_name(agent)
    script.write_text("#!/usr/bin/env node\n")
    script.chmod(0o755)
    cere.env |= {f"CERE_{agent.upper()}_BIN": "", "PATH": str(cere.root / "empty")}
    assert ask(cere, agent, "hello")[0]["text"] == "ok"


@pytest.mark.parametrize(
    ("change", "readiness", "way_out"),
    [
        ({"STANDIN_VERSION": "0.9.1"}, "outdated", "Update it with"),
        ({"STANDIN_VERSION": "nonsense"}, "broken", "Reinstall it with"),
        ({"STANDIN_SIGNED_OUT": "1"}, "signedOut", "login` in a terminal"),
        ({"CERE_CODEX_BIN": "/absent", "CERE_CLAUDE_BIN": "/absent"}, "missing", "_BIN names /absent"),
        ({"CERE_CODEX_BIN": "", "CERE_CLAUDE_BIN": "", "PATH": "/absent"}, "missing", "in ~/.local/bin"),
    ],
)
def test_an_unusable_agent_gives_the_cause_and_the_way_out(cere, agent, change, readiness, way_out):
    cere.env |= change
    [provider] = cere.json("providers", agent)
    assert provider["status"]["readiness"] == readiness
    reply, done = ask(cere, agent, "hello")
    assert reply["state"] == "failed"
    assert way_out in done.stderr
    assert cere.said(reply["conversation"], "user") == ["hello"]


def test_a_check_never_runs_in_a_project(cere, agent):
    [provider] = cere.json("providers", agent)
    assert provider["status"]["models"][0]["efforts"] == ["low", "medium", "high"]
    assert launches(cere)[0]["cwd"] == str(cere.runtime / "empty")
