"""The gate at work: categories, grants, the Skip switches, power sessions, MCP and the self-approval guard."""

import contextlib
import json
import shlex
import sqlite3

import pytest

from harness.profile import BIN, RpcError, children_of, is_alive, wait_for
from harness.toolcalls import McpClient, Model, enable, latest_token

RUN = ("script_run", {"name": "mark"})
OUTCOME = {"allowed": [{"say": "ran"}], "denied": [{"say": "skipped"}]}
only_codex = pytest.mark.parametrize("agent", ["codex"], indirect=True)


@pytest.fixture
def script(cere, ollama):
    """A saved script that adds a line to a file, with its category on."""
    program = cere.home / "mark"
    program.write_text('#!/bin/sh\necho ran >> "$HOME/marks"\n')
    program.chmod(0o755)
    cere.ok("script", "save", "mark", str(program))
    enable(cere, "scripts")
    return program


def runs(cere):
    marks = cere.home / "marks"
    return len(marks.read_text().splitlines()) if marks.exists() else 0


def access(cere, conversation):
    found = cere.json("permissions", "access", conversation)
    return {each["category"]: each["basis"] for each in found["categories"]} | {"own": found.get("ownTools")}


def new_agent(cere, agent, **choices):
    return cere.rpc(
        "conversation.create", **{"provider": agent, "project": str(cere.project), "trust": True} | choices
    )["id"]


def send(cere, conversation, *steps):
    cere.rpc("conversation.send", conversation=conversation, text=cere.script(f"s{len(cere.standin_log())}", *steps))


def test_nothing_is_offered_until_a_category_and_the_conversation_both_allow_it(cere, ollama):
    assert Model(cere, ollama).offered() == []
    enable(cere, "timers")
    assert Model(cere, ollama, tools=False).offered() == []
    assert Model(cere, ollama, temporary=True).offered() == []
    model = Model(cere, ollama)
    assert model.offered() == ["timer_cancel", "timer_list", "timer_start"]
    assert access(cere, model.id).items() >= {"timers": "routine", "files": "categoryOff"}.items()
    cere.ok("permissions", "pause")
    cere.ok("quit")
    assert model.offered() == []
    assert access(cere, model.id)["timers"] == "paused"


def test_a_sensitive_tool_asks_once_and_every_use_is_on_record(cere, ollama, script):
    model = Model(cere, ollama)
    approval = model.asks("script_run", name="mark")
    assert (approval["detail"].split("\n")[0], approval["conversation"], runs(cere)) == (str(script), model.id, 0)
    cere.ok("deny", approval["id"])
    assert (model.outcome()[0], runs(cere)) == ("denied", 0)
    cere.ok("approve", model.asks("script_run", name="mark")["id"])
    assert (model.outcome()[0], runs(cere)) == ("completed", 1)
    cere.ok("quit")
    assert [(each["state"], each["basis"]) for each in cere.json("permissions", "actions")] == [
        ("completed", "asked"),
        ("denied", "asked"),
    ]
    cere.rpc("conversation.delete", conversation=model.id)
    assert cere.json("permissions", "actions") == []


def test_an_action_that_a_crash_cuts_off_is_unknown_and_is_not_run_again(cere, ollama, script):
    script.write_text('#!/bin/sh\necho ran >> "$HOME/marks"; echo $$ > "$HOME/pid"\nexec sleep 600\n')
    enable(cere, "skipCliPrompts")
    model = Model(cere, ollama)
    model.begin(RUN)
    pid = int(wait_for(lambda: (cere.home / "pid").exists() and (cere.home / "pid").read_text()))
    assert cere.json("permissions", "actions")[0]["state"] == "working"
    cere.kill_broker()
    wait_for(lambda: not is_alive(pid))
    assert cere.json("permissions", "actions")[0]["state"] == "interrupted"
    assert model.offered() == ["script_list", "script_run"]
    assert runs(cere) == 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [({}, "name: expected text"), ({"name": "mark", "arguments": ["-rf"]}, "arguments"), ({"name": "x"}, "no saved")],
)
def test_bad_arguments_go_back_to_the_model_and_run_nothing(cere, ollama, script, arguments, cause):
    enable(cere, "skipCliPrompts")
    assert Model(cere, ollama).call("script_run", **arguments)[0] == "failed"
    assert cause in ollama.chats()[-1][-1][1]
    assert runs(cere) == 0


@pytest.mark.parametrize("command", [["permissions", "pause"], ["config", "set", "assistance.scripts", "off"]])
def test_taking_a_permission_back_withdraws_what_waits(cere, ollama, script, command):
    model = Model(cere, ollama)
    model.begin(RUN, RUN)
    cere.next_approval()
    cere.ok(*command)
    assert (model.outcome()[0], cere.json("pending"), runs(cere)) == ("denied", [], 0)


def test_a_grant_covers_one_category_of_one_project_until_it_ends(cere, ollama, script):
    assert "broad control" in cere.run("permissions", "grant", "scripts", "1h").stderr
    enable(cere, "broadControl")
    assert "takes no grant" in cere.run("permissions", "grant", "delegation", "1h").stderr
    grant = cere.json("permissions", "grant", "Scripts", "1h")
    model = Model(cere, ollama)
    cere.ok("quit")
    assert (model.call("script_run", name="mark")[0], runs(cere)) == ("completed", 1)
    assert access(cere, Model(cere, ollama, project=str(cere.home)).id)["scripts"] == "asked"
    cere.ok("permissions", "revoke", grant["id"])
    assert access(cere, model.id)["scripts"] == "asked"

    cere.ok("permissions", "grant", "scripts", "1h")
    cere.ok("config", "set", "assistance.broadControl", "off")
    enable(cere, "broadControl")
    assert cere.json("permissions")["grants"] == []

    cere.ok("permissions", "grant", "scripts", "1m")
    cere.ok("quit")
    with contextlib.closing(sqlite3.connect(cere.state / "cere.sqlite")) as database, database:
        database.execute("UPDATE grants SET expires_at = expires_at - 59000")
    wait_for(lambda: cere.json("permissions")["grants"] == [])
    assert access(cere, model.id)["scripts"] == "asked"


def test_revoking_a_grant_stops_the_script_that_it_let_run(cere, ollama, script):
    script.write_text('#!/bin/sh\necho $$ > "$HOME/pid"\nexec sleep 600\n')
    cere.ok("script", "save", "mark", str(script))
    enable(cere, "broadControl")
    cere.ok("permissions", "grant", "scripts", "1h")
    model = Model(cere, ollama)
    model.begin(RUN)
    pid = int(wait_for(lambda: (cere.home / "pid").exists() and (cere.home / "pid").read_text()))
    cere.ok("permissions", "revoke", "all")
    assert (model.outcome()[0], is_alive(pid)) == ("denied", False)


@pytest.mark.parametrize("through", [[], ["/bin/sh"]])
def test_editing_a_script_ends_its_review(cere, ollama, script, through):
    def edit():
        script.write_text(script.read_text() + "true\n")

    cere.ok("script", "save", "mark", *through, str(script))
    model = Model(cere, ollama)
    approval = model.asks("script_run", name="mark")
    edit()
    cere.ok("approve", approval["id"])
    assert "was edited" in model.outcome()[1]

    enable(cere, "broadControl")
    cere.ok("permissions", "grant", "scripts", "1h")
    approval = model.asks("script_run", name="mark")
    assert "has changed" in approval["detail"]
    cere.ok("script", "save", "mark", *through, str(script), "another argument")
    cere.ok("approve", approval["id"])
    assert "was edited" in model.outcome()[1]
    assert runs(cere) == 0
    assert (model.call("script_run", name="mark")[0], runs(cere)) == ("completed", 1)


def test_a_launcher_and_the_users_own_timer_are_asked_about(cere, ollama):
    enable(cere, "files", "timers", "broadControl", "skipComputerPrompts")
    cere.ok("permissions", "grant", "files", "1h")
    (cere.project / "run.desktop").write_text("")
    (cere.project / "notes.txt").symlink_to("run.desktop")
    model = Model(cere, ollama)
    approval = model.asks("file_open", path="notes.txt")
    assert ("run.desktop" in approval["summary"], "may run it" in approval["detail"]) == (True, True)
    cere.ok("deny", approval["id"])
    model.outcome()
    cere.ok("config", "set", "assistance.skipComputerPrompts", "off")
    assert "tea" in model.asks("timer_cancel", timer=cere.json("timer", "start", "5", "tea")["id"])["summary"]


def test_each_skip_switch_covers_only_its_own_side(cere, ollama, agent, script):
    enable(cere, "files", "skipComputerPrompts")
    conversation = new_agent(cere, agent)
    assert access(cere, conversation).items() >= {"files": "skipped", "scripts": "asked", "own": "asked"}.items()
    with pytest.raises(RpcError, match="trust"):
        new_agent(cere, agent, trust=False)
    cere.ok("config", "set", "assistance.skipComputerPrompts", "off")
    enable(cere, "skipCliPrompts")
    conversation = new_agent(cere, agent, trust=False)
    assert access(cere, conversation).items() >= {"files": "asked", "scripts": "skipped", "own": "skipped"}.items()
    assert access(cere, new_agent(cere, agent, readOnly=True))["own"] == "readOnly"
    send(cere, conversation, {"command": "ls"}, OUTCOME, {"sleep": 600})
    wait_for(lambda: cere.said(conversation) == ["ran"])
    cere.ok("config", "set", "assistance.skipCliPrompts", "off")
    assert cere.settle(conversation) == "stopped"


def test_a_power_session_has_its_rules(cere, ollama, agent):
    def refusal(*conversations, minutes=5, cli=True):
        with pytest.raises(RpcError) as error:
            cere.rpc("power.start", conversations=conversations, cli=cli, computer=False, minutes=minutes)
        return str(error.value)

    idle, busy = new_agent(cere, agent), new_agent(cere, agent)
    send(cere, busy, {"command": "ls"}, OUTCOME)
    waiting = cere.next_approval()
    assert "still working" in refusal(idle, busy)
    assert "from 1 to 120" in refusal(idle, minutes=0)
    assert "from 1 to 120" in refusal(idle, minutes=121)
    assert "Choose CLI" in refusal(idle, cli=False)
    assert "at least one" in refusal()
    assert "one project" in refusal(idle, new_agent(cere, agent, project=str(cere.home)))
    assert "temporary" in refusal(Model(cere, ollama, temporary=True).id)
    assert "no project" in refusal(Model(cere, ollama, project="").id)
    assert "read-only" in refusal(new_agent(cere, agent, readOnly=True))

    lease = cere.json("power", "start", "5", idle, "--cli")
    assert cere.json("pending") == [waiting]
    renewed = cere.json("power", "start", "2h", idle, "--cli")
    assert (renewed["id"], renewed["expiresAt"] > lease["expiresAt"] + 3_600_000) == (lease["id"], True)
    assert "End it first" in cere.run("power", "start", "5", idle, "--computer").stderr
    with pytest.raises(RpcError, match="power session"):
        cere.rpc("conversation.delete", conversation=idle)
    cere.kill_broker()
    assert (cere.json("power"), access(cere, idle)["own"]) == ([], "asked")


def test_ending_a_power_session_stops_its_work_and_confirms_that(cere, agent):
    conversation = new_agent(cere, agent)
    cere.ok("power", "start", "5", conversation, "--cli")
    pid_file = cere.home / "pid"
    linger = f"import time; open({str(pid_file)!r}, 'w').write(str(os.getpid())); time.sleep(600)"
    send(cere, conversation, {"command": "ls"}, OUTCOME, {"spawn": linger}, {"sleep": 600})
    pid = int(wait_for(lambda: pid_file.exists() and pid_file.read_text()))
    assert cere.json("power", "end") == {"confirmed": True}
    assert (cere.state_of(conversation), is_alive(pid), cere.said(conversation)[0]) == ("stopped", False, "ran")
    send(cere, conversation, {"command": "ls"})
    assert cere.next_approval()["summary"] == "ls"


@only_codex
def test_an_agents_token_works_in_its_turn_and_a_cancelled_call_is_withdrawn(cere, agent, script):
    conversation = new_agent(cere, agent)
    send(cere, conversation, {"sleep": 600})
    token = wait_for(lambda: "CERE_MCP_TOKEN" in json.dumps(cere.standin_log()) and latest_token(cere))
    assert all(token not in json.dumps(entry) for entry in cere.standin_log() if "env" in entry)
    with contextlib.closing(McpClient(cere, token)) as client:
        assert client.greeting["result"]["protocolVersion"] == "2025-06-18"
        assert [tool["name"] for tool in client.request("tools/list")["result"]["tools"]] == [
            "script_list",
            "script_run",
        ]
        assert client.call("timer_start", seconds=5)[0] is False
        assert client.call("no_such_tool")[0] is False
        client.write("{not json")
        assert client.read()["error"]["code"] == -32700
        assert client.request("resources/list")["error"]["code"] == -32601

        client.send("tools/call", name="script_run", arguments={"name": "mark"})
        assert cere.next_approval()["conversation"] == conversation
        client.write(json.dumps({"method": "notifications/cancelled", "params": {"requestId": client.last_id}}))
        assert (client.result()[0], cere.json("pending")) == (False, [])

        client.send("tools/call", name="script_run", arguments={"name": "mark"})
        cere.next_approval()
        cere.ok("stop", conversation)
        assert client.result()[0] is False
        assert "only while" in client.call("script_list")[1]
    with contextlib.closing(McpClient(cere, "0" * 64)) as stranger:
        assert "no token" in stranger.call("script_list")[1]
    assert (runs(cere), cere.json("timer")) == (0, [])


@only_codex
def test_an_agent_can_use_neither_anothers_token_nor_a_guests_way_in(cere, agent):
    def errors_of(conversation, identity):
        send(cere, conversation, {"run": [str(BIN / "cere"), "rpc", "mcp.tools", json.dumps(identity)]})
        cere.settle(conversation)
        return cere.said(conversation)[-1].removeprefix("errors:").strip()

    enable(cere, "timers")
    owner, other = new_agent(cere, agent), new_agent(cere, agent)
    assert "no token" in errors_of(owner, {"project": str(cere.project)})
    token = latest_token(cere)
    assert errors_of(owner, {"token": token}) == ""
    assert "no token" in errors_of(other, {"token": token})
    assert latest_token(cere) != token


@only_codex
def test_an_agent_without_tools_gets_no_bridge(cere, agent):
    cere.settle(cere.begin(agent, "hello"))
    assert "CERE_MCP_TOKEN" not in json.dumps(cere.standin_log())


def test_a_guest_gets_no_desktop_tool_whatever_is_skipped(cere):
    enable(cere, "timers", "skipComputerPrompts", "skipCliPrompts")
    cere.ok("permissions", "admit")
    with contextlib.closing(McpClient(cere)) as guest:
        assert guest.request("tools/list")["result"]["tools"] == []
        assert guest.call("timer_start", seconds=5)[0] is False
    assert cere.json("permissions")["guestProjects"] == [str(cere.project)]
    cere.ok("permissions", "expel")
    assert cere.json("permissions")["guestProjects"] == []


def test_one_question_admits_a_guest_to_one_project_until_it_is_expelled(cere):
    for key in ("enabled", "cloudRecall"):
        cere.ok("config", "set", f"memory.{key}", "true")
    with contextlib.closing(McpClient(cere)) as guest:
        for _ in range(2):
            guest.send("tools/call", name="memory_search", arguments={"query": "lantern"})
        approval = cere.next_approval()
        assert (approval["provider"], approval["project"]) == ("test-agent (outside)", str(cere.project))
        cere.ok("approve", approval["id"])
        assert [guest.result()[0], guest.result()[0]] == [True, True]
        cere.ok("quit")
        assert guest.call("memory_search", query="lantern")[0]
        cere.ok("permissions", "expel")
        guest.send("tools/call", name="memory_search", arguments={"query": "lantern"})
        cere.next_approval()
    wait_for(lambda: not cere.json("pending"))
    assert {each["summary"] for each in cere.json("permissions", "actions")} == {"memory_search"}


def test_only_mcp_and_hook_methods_are_open_to_agents(cere):
    methods = cere.rpc("protocol.schema")["methods"]
    assert {name.partition(".")[0] for name, method in methods.items() if "agent" in method["callers"]} <= {
        "mcp",
        "hook",
    }


@pytest.mark.parametrize(
    "disguise", ["{}", "env -i CERE_RUNTIME_DIR=$CERE_RUNTIME_DIR {}", "(setsid --fork {} &) | cat"]
)
def test_a_saved_script_is_not_the_user(cere, disguise):
    attempts = ["config set assistance.skipCliPrompts on", "list", "ask hello", "approve abc", "permissions admit"]
    lines = [disguise.format(f"{shlex.quote(str(BIN / 'cere'))} {attempt} 2>&1") for attempt in attempts]
    cere.ok("script", "save", "try", "--", "sh", "-c", "\n".join([*lines, "true"]))
    assert cere.ok("script", "run", "try").count("may not call") == len(attempts)
    assert cere.ok("config", "get", "assistance.skipCliPrompts") == "false\n"
    assert not children_of(cere.broker_pid())
