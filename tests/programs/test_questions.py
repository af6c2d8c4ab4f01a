"""Forms, links and the rarer approvals, from stand-in agents."""

import json
import os
import pty
import subprocess

import pytest

from harness.profile import BIN, RpcError

SECRET = 'hunter"2 é'
COLOURS = [{"label": "Red", "description": "warm"}, {"label": "Blue, dark", "description": "cool"}]
CODEX_QUESTIONS = {
    "request": "item/tool/requestUserInput",
    "params": {
        "questions": [
            {"id": "colour", "header": "Colour", "question": "Which colour?", "options": COLOURS},
            {"id": "token", "header": "Token", "question": "Your token?", "isSecret": True},
        ]
    },
}
EVERY_TYPE = {
    "name": {"type": "string", "minLength": 2},
    "mail": {"type": "string", "format": "email"},
    "sure": {"type": "boolean"},
    "ratio": {"type": "number", "maximum": 1},
    "count": {"type": "integer", "minimum": 1, "default": 3},
    "size": {"type": "string", "oneOf": [{"const": "s", "title": "Small"}, {"const": "l", "title": "Large"}]},
    "tags": {"type": "array", "items": {"type": "string", "enum": ["a", "b", "c"]}, "maxItems": 2},
}


@pytest.fixture(params=["codex", "claude", "acp"])
def elicit(request, cere):
    """Has an agent pass on an MCP server's request. Gives its conversation, and a way to read the result."""
    provider = cere.install_agent(request.param)
    names = {"codex": "mcpServer/elicitation/request", "claude": "elicitation", "acp": "elicitation/create"}

    def eliciting(mode="form", fields=None, required=(), **more):
        schema = {"type": "object", "properties": fields or {}, "required": list(required)}
        params = {"mode": mode, "message": "Tell me", "requestedSchema": schema, "requested_schema": schema, **more}
        conversation = cere.begin(provider, cere.script("a", {"request": names[request.param], "params": params}))

        def result():
            assert cere.settle(conversation) == "completed"
            answer = json.loads(cere.said(conversation)[-1])
            return answer.get("result") or answer["response"]

        return conversation, result

    return eliciting


def test_a_form_of_every_type_is_checked_and_answered_with_typed_values(cere, elicit):
    _, result = elicit(fields=EVERY_TYPE, required=["name", "sure"])
    form = cere.next_approval()["id"]
    assert "cere answer" in cere.run("approve", form).stderr
    good = ["Ada", "YES"]
    for answers, cause in [
        (["Ada"], "“sure”: Answer this"),
        (["A", "no"], "at least 2 characters"),
        ([*good, "mail=nobody"], "email"),
        ([*good, "ratio=0,5"], "no comma"),
        ([*good, "count=0"], "at least 1"),
        ([*good, "size=huge"], "Small, Large"),
        ([*good, "tags=a,b,c"], "at most 2"),
    ]:
        assert cause in cere.run("answer", form, *answers).stderr
    cere.ok("answer", form, *good, "ratio= 0.5", "size=large", "tags=3, A")
    content = {"name": "Ada", "sure": True, "ratio": 0.5, "count": 3, "size": "l", "tags": ["c", "a"]}
    assert result() == {"action": "accept", "content": content}


def test_a_form_that_cannot_be_shown_faithfully_is_declined_with_the_reason(cere, elicit):
    conversation, result = elicit(fields={"address": {"type": "object"}})
    assert result() == {"action": "decline"}
    assert "“address”" in cere.said(conversation, "notice")[0]


def test_a_link_shows_its_real_destination_and_waits_for_the_user(cere, elicit):
    cere.ok("config", "set", "assistance.skipCliPrompts", "true")
    _, result = elicit("url", url="https://ex\u0430mple.org/sign-in")
    link = cere.next_approval()
    assert (link["kind"], link["summary"]) == ("link", "https://xn--exmple-4nf.org/sign-in")
    cere.ok("approve", link["id"])
    assert result() == {"action": "accept"}
    assert elicit("url", url="file:///etc/passwd")[1]() == {"action": "decline"}


def test_a_private_answer_reaches_the_agent_and_none_of_ceres_files(cere):
    cere.install_agent("codex")
    conversation = cere.begin("codex", cere.script("a", CODEX_QUESTIONS))
    form = cere.next_approval()
    assert [option["description"] for option in form["questions"][0]["options"]] == ["warm", "cool"]
    assert "history" in cere.run("answer", form["id"], "1", SECRET).stderr
    with pytest.raises(RpcError, match="no question"):
        cere.rpc("approval.answer", approval=form["id"], allow=True, answers=[{"question": "x", "values": []}])
    cere.run("answer", form["id"], piped=f"\ufeffblue, dark\r\n{SECRET}\r\n\r\n".encode()).check_returncode()
    assert cere.settle(conversation) == "completed"
    answers = {"colour": {"answers": ["Blue, dark"]}, "token": {"answers": [SECRET]}}
    assert cere.standin_log()[-1]["frame"]["result"] == {"answers": answers}
    assert "[private]" in cere.said(conversation)[0]
    assert "→ Blue, dark" in cere.json("transcript", conversation)[1]["detail"]
    cere.ok("quit")
    assert not any(b"hunter" in path.read_bytes() for path in cere.state.rglob("*") if path.is_file())


def test_a_terminal_asks_each_question_until_it_is_sound_and_hides_a_private_one(cere):
    cere.install_agent("codex")
    terminal, device = pty.openpty()
    arguments = ["ask", "--provider", "codex", "--trust", cere.script("a", CODEX_QUESTIONS)]
    command = ["setsid", "--ctty", "--wait", BIN / "cere", *arguments]
    with subprocess.Popen(command, env=cere.env, cwd=cere.project, stdin=device, stderr=device, stdout=device):
        shown = b""
        for cue, typed in (
            (b"2. Blue", b"7\n"),
            (b"Choose from", b"1\n"),
            (b"Your token?", b"hunter2\n"),
            (b"[private]", b""),
        ):
            while cue not in shown:
                shown += os.read(terminal, 4096)
            os.write(terminal, typed)
    assert b"hunter2" not in shown
    assert "hunter2" in json.dumps(cere.standin_log())


@pytest.mark.parametrize(
    ("request_name", "params", "kind", "summary"),
    [
        (
            "commandExecution",
            {"networkApprovalContext": {"host": "example.org", "protocol": "https"}},
            "network",
            "example.org (https)",
        ),
        ("commandExecution", {"kind": "writeStdin", "command": "yes"}, "input", "yes"),
        (
            "permissions",
            {"permissions": {"network": {"enabled": True}}},
            "network",
            "Any host, for the rest of this turn",
        ),
    ],
)
def test_network_access_and_input_say_what_they_are(cere, request_name, params, kind, summary):
    cere.install_agent("codex")
    conversation = cere.begin(
        "codex", cere.script("a", {"request": f"item/{request_name}/requestApproval", "params": params})
    )
    approval = cere.next_approval()
    assert (approval["kind"], approval["summary"]) == (kind, summary)
    cere.ok("deny", approval["id"])
    cere.settle(conversation)
    assert json.loads(cere.said(conversation)[0])["result"] in (
        {"decision": "decline"},
        {"permissions": {}, "scope": "turn"},
    )
