"""What a phone gets with each grant, and what stays on the desktop."""

import base64
import contextlib
import io
import json

import pytest
from PIL import Image

from harness import shells
from harness.linked import IdleClaude
from harness.phones import Gateway, Link
from harness.profile import RpcError, wait_for
from harness.scripted_apis import APIS
from harness.toolcalls import enable

HIDDEN = "kestrel"
# Written apart from the declarations: the right that opens each method. Any other is closed to every phone.
OPENED_BY = {
    "": "phone.session phone.markdown phone.providers phone.narrow overview.get approval.list",
    "read": "conversation.get conversation.list conversation.messages conversation.search "
    "conversation.configure phone.reach",
    "send": "conversation.create conversation.send conversation.stop",
    "approvals.provider": "approval.answer",
    "desktop.control": "application.list application.launch window.list window.focus window.workspace "
    "volume.get volume.set "
    "media.list media.press timer.list timer.start timer.cancel desk.watch phone.workspace",
}
IMPLIED = {
    "none": [],
    "read": ["read"],
    "send": ["read", "send"],
    "providers.execute": ["read", "send"],
    "providers.api:openai": ["read", "send"],
    "approvals.provider": ["read", "approvals.provider"],
    "desktop.control": ["desktop.control"],
}
EVENTS = {
    "": "phone.stale",
    "read": "conversation.changed message.added message.appended message.ended "
    "approval.requested approval.resolved phone.overviewMoved",
    "desktop.control": "timer.changed",
}
REFUSALS = ("may not call", "not been granted", "not shared")


def start(cere, provider, text, project=None, **options):
    conversation = cere.rpc(
        "conversation.create", provider=provider, project=str(project or cere.project), trust=True, **options
    )["id"]
    cere.rpc("conversation.send", conversation=conversation, text=text)
    return conversation


def approval_in(cere, conversation):
    return wait_for(
        lambda: next((each["id"] for each in cere.rpc("approval.list") if each["conversation"] == conversation), None)
    )


def sample(schema, known):
    """The least that a method takes, and whatever of `known` it may take."""
    if "enum" in schema:
        return schema["enum"][0]
    if schema.get("type") != "object":
        return {
            "string": "x" * schema.get("minLength", 1),
            "integer": schema.get("minimum", 1),
            "boolean": False,
            "array": [],
        }.get(schema.get("type"), 1)
    wanted = [name for name in schema["properties"] if name in known or name in schema.get("required", [])]
    return {name: known[name] if name in known else sample(schema["properties"][name], known) for name in wanted}


def attempt(call, method, params):
    try:
        return json.dumps(call(method, **params))
    except RpcError as error:
        return str(error)


def test_an_unpaired_client_gets_no_method_and_no_event(cere, ollama, gateway):
    listener = Link(gateway)
    cere.ok("ask", "--provider", "ollama", "hello")
    listener.call("phone.challenge")
    assert listener.backlog == []
    for name, method in cere.rpc("protocol.schema")["methods"].items():
        with contextlib.closing(Link(gateway)) as link:
            answer = attempt(link.call, name, sample(method["params"], {}))
        expected = {"phone.challenge": "challenge", "phone.pair": "has been used", "phone.signIn": "not paired"}
        assert expected.get(name, "may not call") in answer, name


@pytest.mark.parametrize("right", IMPLIED)
def test_every_method_and_event_with_each_grant(cere, ollama, right):
    cere.install_standin("claude")
    phone = Gateway(cere).pair(right)
    held = ["", *IMPLIED[right]]
    elsewhere = cere.project / HIDDEN
    elsewhere.mkdir()
    asking = cere.script("a", {"say": "so"}, {"command": "make"})
    hidden = [
        start(cere, "claude", f"{HIDDEN} {asking}", elsewhere),
        start(cere, "claude", f"{HIDDEN} {asking}", temporary=True),
    ]
    waiting, idle = start(cere, "claude", asking), start(cere, "ollama", "shared")
    cere.settle(idle)
    schema = cere.rpc("protocol.schema")

    def walk(known):
        opened, answers = set(), []
        for name, method in schema["methods"].items():
            if name in ("phone.leave", "phone.command"):
                continue
            params = sample(method["params"], known | {"provider": "ollama"})
            for call, caller in [(phone.read, "phone"), (phone.command, "signingPhone")]:
                answers.append(attempt(call, name, params))
                if answers[-1][0] in "[{" or not any(refusal in answers[-1] for refusal in REFUSALS):
                    assert caller in method["callers"], name
                    opened.add(name)
        assert not any(word in answer for answer in answers for word in [HIDDEN, *hidden, str(cere.state)])
        return opened

    everywhere = set(" ".join(OPENED_BY[each] for each in held if each in ("", "desktop.control")).split()) - {
        "phone.workspace"
    }
    for conversation in hidden:
        assert (
            walk({"conversation": conversation, "approval": approval_in(cere, conversation), "project": str(elsewhere)})
            == everywhere
        )
    shared = {"conversation": idle, "approval": approval_in(cere, waiting), "project": str(cere.project)}
    assert walk(shared) == set(" ".join(OPENED_BY[each] for each in held).split())
    assert attempt(phone.read, "conversation.search", {"project": str(cere.project), "text": HIDDEN}).count(HIDDEN) == 0

    for conversation in [*hidden, waiting]:
        cere.ok("stop", conversation)
    cere.rpc("conversation.delete", conversation=hidden[0])
    cere.ok("timer", "start", "5m")
    events = phone.take_events()
    assert {event["method"] for event in events} == set(" ".join(EVENTS.get(each, "") for each in held).split())
    assert not any(word in json.dumps(events) for word in [HIDDEN, *hidden])
    heard = {name for name, event in schema["events"].items() if "phone" in event["hearers"]}
    assert heard == {*" ".join(EVENTS.values()).split(), "message.progress", "desk.changed"}


def test_an_agent_runs_read_only_unless_more_is_granted(cere, agent, gateway):
    phone = gateway.pair("send")
    made = phone.command("conversation.create", provider=agent, project=str(cere.project), readOnly=False)
    assert made["readOnly"]
    phone.command("conversation.send", conversation=made["id"], text="hello")
    assert cere.settle(made["id"]) == "completed"
    assert phone.command("conversation.configure", conversation=made["id"], model="other")["model"] == "other"
    with pytest.raises(RpcError, match="stays on the desktop"):
        phone.command("conversation.configure", conversation=made["id"], readOnly=False)

    desktops = start(cere, agent, "hello")
    cere.settle(desktops)
    with pytest.raises(RpcError, match="Run agents"):
        phone.command("conversation.send", conversation=desktops, text="more")
    cere.ok("phone", "grant", phone.id, "providers.execute")
    with pytest.raises(RpcError, match="that it started"):
        phone.command("conversation.configure", conversation=desktops, model="other")
    cere.ok("power", "start", "5m", desktops, "--cli")
    with pytest.raises(RpcError, match="power session"):
        phone.command("conversation.send", conversation=desktops, text="more")


@pytest.mark.parametrize(
    ("rights", "state"),
    [(["providers.execute"], "waiting"), (["providers.execute", "approvals.provider"], "completed")],
)
def test_skipping_prompts_takes_both_rights(cere, agent, gateway, rights, state):
    enable(cere, "skipCliPrompts")
    phone = gateway.pair(*rights)
    made = phone.command("conversation.create", provider=agent, project=str(cere.project))["id"]
    phone.command("conversation.send", conversation=made, text=cere.script("a", {"command": "make"}))
    wait_for(lambda: cere.state_of(made) != "working")
    assert cere.state_of(made) == state


def test_antigravity_temporary_chats_desktop_files_and_ungranted_apis_are_refused(cere, ollama):
    cere.install_agent("agy")
    with contextlib.closing(APIS["openai"]()) as api:
        api.connect(cere)
        phone = Gateway(cere).pair("providers.execute", "providers.api:google")
        project = str(cere.project)
        agy = start(cere, "antigravity", "hello")
        cere.settle(agy)
        assert phone.read("conversation.messages", conversation=agy)["messages"]
        own = phone.command("conversation.create", provider="ollama", project=project)["id"]
        for method, params, cause in [
            ("conversation.send", {"conversation": agy, "text": "more"}, "only on the desktop"),
            ("conversation.create", {"provider": "AntiGravity", "project": project}, "only on the desktop"),
            ("conversation.create", {"provider": "ollama", "project": project, "temporary": True}, "stays on"),
            ("conversation.create", {"provider": "ollama", "project": f"{project}/.."}, "not been granted"),
            ("conversation.create", {"provider": "ollama"}, "not been granted"),
            ("conversation.create", {"provider": "openai", "project": project}, "OpenAI API"),
            ("conversation.send", {"conversation": own, "text": "x", "files": [__file__]}, "stays on"),
        ]:
            with pytest.raises(RpcError, match=cause):
                phone.command(method, **params)
        cere.ok("phone", "grant", phone.id, "Providers.API:OpenAI")
        [offered] = [each for each in phone.read("phone.providers", project=project) if each["id"] == "openai"]
        made = phone.command(
            "conversation.create", provider="openai", project=project, model=offered["models"][0]["id"]
        )["id"]
        phone.command("conversation.send", conversation=made, text="hello")
        assert cere.settle(made) == "completed"


def test_a_phones_turn_gets_no_telemetry_and_tools_only_with_desktop_control(cere, ollama, gateway):
    shells.enable(cere, "commands")
    shells.Reporter(cere).send(shells.Reporter(cere).line(status=2, command=HIDDEN))
    enable(cere, "timers", "delegation")
    conversation = start(cere, "ollama", "hello", model="scripted-tools", tools=True)
    cere.settle(conversation)
    assert all(word in json.dumps(ollama.last_body()) for word in [HIDDEN, "timer_start", "task_start"])
    phone = gateway.pair()
    for rights, has_timers in [(["send"], False), (["send", "desktop.control"], True)]:
        cere.ok("phone", "grant", phone.id, *rights)
        phone.command("conversation.send", conversation=conversation, text="again")
        cere.settle(conversation)
        assert [word in json.dumps(ollama.last_body()) for word in [HIDDEN, "timer_start", "task_start"]] == [
            False,
            has_timers,
            False,
        ]


def test_a_phone_can_only_narrow_its_grants(cere, gateway):
    phone = gateway.pair("providers.execute", "approvals.provider")
    [before] = phone.read("phone.session")["phone"]["grants"]
    with pytest.raises(RpcError, match="Only the desktop"):
        phone.command("phone.narrow", project=str(cere.project), right="desktop.control")
    phone.command("phone.narrow", project=str(cere.project), right="send")
    assert cere.json("phone")["phones"][0]["grants"] == [before | {"rights": ["read", "approvals.provider"]}]
    with pytest.raises(ConnectionError):
        phone.command("phone.leave")
    assert cere.json("phone")["phones"] == []


def test_a_photo_reaches_the_model_and_anything_else_is_refused_by_name(cere, ollama, gateway):
    phone = gateway.pair("send")
    made = phone.command("conversation.create", provider="ollama", project=str(cere.project), model="scripted-tools")[
        "id"
    ]
    with pytest.raises(RpcError, match=r"“a\.txt” was not attached"):
        phone.command("conversation.send", conversation=made, text="", uploads=[{"name": "a.txt", "data": "dGV4dA=="}])
    Image.effect_noise((1200, 1200), 60).save(photo := io.BytesIO(), "jpeg")
    data = base64.b64encode(photo.getvalue()).decode()
    sent = phone.command("conversation.send", conversation=made, text="", uploads=[{"name": "a.jpg", "data": data}])
    assert cere.settle(made) == "completed"
    assert ollama.last_body()["messages"][-1]["images"] == [data]
    assert str(cere.state) not in json.dumps(
        [sent, phone.take_events(), phone.read("conversation.messages", conversation=made)]
    )


def test_the_workspace_card_tells_only_of_the_project(cere, gateway):
    phone = gateway.pair("desktop.control")
    (inside := cere.project / "src").mkdir()

    def card():
        return phone.read("phone.workspace", project=str(cere.project))

    shells.enable(cere)
    assert card()["state"] == "unavailable"
    cere.ok("config", "set", "memory.enabled", "on")
    assert card()["state"] == "unknown"
    shell = shells.Reporter(cere)
    for folder, expected in [(inside, ["src", "inside"]), (cere.home, ["", "elsewhere"])]:
        with contextlib.chdir(folder):
            shell.send(shell.line(cwd=str(folder)))
            assert list(card().values()) == expected
    cere.ok("permissions", "pause")
    assert card()["state"] == "unavailable"
    with pytest.raises(RpcError, match="paused"):
        phone.command("timer.start", seconds=60)


def test_windows_come_without_their_titles(cere, services):
    services.start_sway()
    services.open_window(HIDDEN)
    phone = Gateway(cere).pair("desktop.control")
    [window] = wait_for(lambda: phone.read("window.list")["windows"])
    assert HIDDEN not in json.dumps(window)
    phone.read("desk.watch", watching=True)
    phone.command("window.workspace", workspace="3")
    assert phone.next_event("desk.changed") == {"part": "windows"}
    assert phone.read("window.list")["focusedWorkspace"] == "3"


def test_a_linked_terminals_request_is_answered(cere, gateway):
    phone = gateway.pair("approvals.provider")
    with contextlib.closing(IdleClaude(cere)) as terminal:
        hook = terminal.begin("PermissionRequest", tool_name="Bash", tool_input={"command": "make"})
        approval = phone.next_event("approval.requested")
        assert [entry["terminal"] for entry in phone.read("overview.get")["entries"]] == [True]
        phone.command("approval.answer", approval=approval["id"], allow=True)
        assert "allow" in hook.communicate()[0]
