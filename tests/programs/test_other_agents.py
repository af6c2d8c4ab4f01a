"""ACP agents and AntiGravity, as stand-ins."""

import json

import pytest

OUTCOME = {"allowed": [{"say": "ran"}], "denied": [{"say": "skipped"}]}


def frames(cere, method):
    return [entry["frame"]["params"] for entry in cere.standin_log() if entry.get("frame", {}).get("method") == method]


@pytest.mark.parametrize("typed", ["My Agent", "My-agent", "my-agent"])
def test_an_agent_of_two_words_is_found_however_it_is_typed(cere, typed):
    cere.ok("config", "set", "acp.agents", '["My Agent = absent-program --acp"]')
    assert [each["id"] for each in cere.rpc("provider.check", provider=typed)] == ["my-agent"]


def test_a_named_agent_is_listed_needs_trust_and_leaves_with_its_entry(cere):
    agent = cere.install_agent("acp")
    assert "--trust" in cere.run("ask", "--provider", agent, "hello").stderr
    assert cere.standin_log() == []
    [status] = [each["status"] for each in cere.json("providers", agent)]
    assert [(model["id"], model["efforts"][0]) for model in status["models"]] == [
        ("scripted", "low"),
        ("scripted-mini", "low"),
    ]

    reply = cere.json("ask", "--provider", agent, "--trust", "--model", "scripted-mini", "--effort", "high", "hello")
    chosen = [(each["configId"], each["value"]) for each in frames(cere, "session/set_config_option")]
    assert chosen == [("the-model", "scripted-mini"), ("the-thought_level", "high")]
    cere.ok("config", "set", "acp.agents", '["standin = absent-program --acp"]')
    assert "“absent-program”" in cere.run("ask", "--in", reply["conversation"], "again").stderr
    cere.ok("config", "reset", "acp.agents")
    assert "no provider" in cere.run("ask", "--in", reply["conversation"], "again").stderr
    assert cere.said(reply["conversation"])[0] == "ok"


@pytest.mark.parametrize(("answer", "said", "option"), [("approve", "ran", "1"), ("deny", "skipped", "3")])
def test_an_answer_picks_the_option_that_holds_only_once(cere, answer, said, option):
    conversation = cere.begin(
        cere.install_agent("acp"), cere.script("a", {"edit": "notes.txt", "old": "old", "new": "new"}, OUTCOME)
    )
    approval = cere.next_approval()
    assert approval["kind"] == "fileChange"
    assert "-old\n+new" in approval["detail"]
    cere.ok(answer, approval["id"])
    assert (cere.settle(conversation), cere.said(conversation)) == ("completed", [said])
    assert cere.standin_log()[-1]["frame"]["result"]["outcome"]["optionId"] == option


def test_an_agent_that_cannot_resume_gets_the_end_of_the_transcript(cere):
    cere.env["STANDIN_FORGETS"] = "1"
    agent = cere.install_agent("acp")
    conversation = cere.json("ask", "--provider", agent, "--trust", "remember heron")["conversation"]
    cere.ok("quit")
    assert "end of the transcript" in cere.run("ask", "--in", conversation, "again").stderr
    assert all(
        words in json.dumps(frames(cere, "session/prompt")[-1]) for words in ("user: remember heron", "Your name is")
    )


@pytest.mark.parametrize(("command", "recaps"), [("/help", [False, True, False]), ("/clear", [False, False, False])])
def test_a_command_postpones_the_transcript_and_clear_drops_it(cere, command, recaps):
    cere.env["STANDIN_FORGETS"] = "1"
    agent = cere.install_agent("acp")
    conversation = cere.json("ask", "--provider", agent, "--trust", "remember heron")["conversation"]
    cere.ok("quit")
    for message in (command, "again", "once more"):
        cere.ok("ask", "--in", conversation, message)
    assert ["heron" in json.dumps(prompt) for prompt in frames(cere, "session/prompt")[-3:]] == recaps


@pytest.mark.parametrize("kind", ["acp", "agy", "agy-print"])
def test_signed_out_and_what_it_cannot_promise_are_said(cere, kind):
    cere.env["STANDIN_SIGNED_OUT"] = "1"
    agent = cere.install_agent(kind)
    assert cere.json("providers", agent)[0]["status"]["readiness"] == "signedOut"
    assert "no read-only mode" in cere.run("ask", "--provider", agent, "--trust", "--read-only", "hello").stderr
    assert cere.run("ask", "--provider", agent, "--trust", "--temporary", "hello").returncode == 1
    assert "only the histories of" in cere.run("history", agent).stderr


@pytest.mark.parametrize("kind", ["agy", "agy-print"])
def test_an_effort_that_the_model_contradicts_is_refused_before_a_launch(cere, kind):
    agent = cere.install_agent(kind)
    assert cere.json("providers", agent)[0]["status"]["models"][1]["efforts"] == ["high"]
    asking = ["ask", "--provider", agent, "--trust", "--model", "scripted-pro-high", "hello", "--effort"]
    assert "already means the effort “high”" in cere.run(*asking, "low").stderr
    assert cere.standin_log() == []
    cere.ok(*asking, "high")
    assert "--effort" not in cere.standin_log()[0]["launch"]
    assert len(frames(cere, "session/set_config_option")) == (kind == "agy")


@pytest.mark.parametrize("kind", ["acp", "agy-print"])
def test_piped_text_never_starts_a_message_as_a_command(cere, kind):
    conversation = cere.json("ask", "--provider", cere.install_agent(kind), "--trust", "hello")["conversation"]
    cere.run("ask", "--in", conversation, piped=b"/clear").check_returncode()
    sent = json.dumps(cere.standin_log()[-1])
    assert sent.index("message follows") < sent.index("/clear")
