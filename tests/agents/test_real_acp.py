"""The real Gemini CLI, as an ACP agent."""

import json
import shutil

import pytest

from harness.pictures import small_png
from harness.profile import wait_for
from harness.realagents import installed_modules

GEMINI = installed_modules() / ".bin/gemini"
MIXED = "é漢字🙂 <nods> use vector<int> here"
QUIET = {
    "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False},
    "privacy": {"usageStatisticsEnabled": False},
    "telemetry": {"enabled": False},
    "security": {"auth": {"selectedType": "gemini-api-key"}},
}


@pytest.fixture
def gemini(cere, model):
    (cere.home / ".gemini").mkdir()
    (cere.home / ".gemini/settings.json").write_text(json.dumps(QUIET))
    variables = f"GEMINI_API_KEY=dummy GOOGLE_GEMINI_BASE_URL={model.url}"
    line = f"gemini = {variables} {shutil.which('node')} {GEMINI} --acp --model gemini-2.5-flash"
    cere.ok("config", "set", "acp.agents", json.dumps([line]))
    return "gemini"


def test_it_streams_takes_an_image_and_resumes_with_another_model(cere, model, gemini):
    (cere.project / "shot.png").write_bytes(small_png())
    prompt = model.script("a", {"text": MIXED}) + " remember heron"
    reply = cere.json("ask", "--provider", gemini, "--trust", "--attach", "shot.png", prompt)
    assert (reply["state"], reply["text"]) == ("completed", MIXED)
    assert all(words in json.dumps(model.last_body()) for words in ("image/png", "Your name is Cere"))
    assert cere.rpc("conversation.get", conversation=reply["conversation"])["usage"]["context"] == 110
    cere.ok("quit")

    again = ["--in", reply["conversation"], "--model", "gemini-2.5-pro", model.script("b", {"text": "again"})]
    assert cere.ok("ask", *again) == "again\n"
    assert "remember heron" in json.dumps(model.last_body())
    assert "gemini-2.5-pro" in model.requests[-1]["path"]


def test_it_obeys_each_answer_and_a_stop(cere, model, gemini):
    path = cere.project / "notes.txt"
    write = {"tool": "write_file", "args": {"file_path": str(path), "content": "new\n"}}
    run = {"tool": "run_shell_command", "args": {"command": "touch made"}}
    conversation = cere.begin(gemini, model.script("a", write, run, {"text": "word " * 600, "delay": 0.1}))
    edit = cere.next_approval()
    assert edit["kind"] == "fileChange"
    assert "+new" in edit["detail"]
    cere.ok("approve", edit["id"])
    command = cere.next_approval()
    assert command["kind"] == "command"
    assert "touch made" in command["summary"]
    cere.ok("deny", command["id"])
    wait_for(lambda: "word" in "".join(cere.said(conversation)))
    assert cere.json("stop", conversation) == {"confirmed": True}
    assert (path.read_text(), (cere.project / "made").exists()) == ("new\n", False)
    assert [m["state"] for m in cere.json("transcript", conversation) if m["role"] == "tool"] == ["completed", "denied"]


def test_a_check_finds_its_version_and_models(cere, gemini):
    [status] = [each["status"] for each in cere.json("providers", gemini)]
    assert (status["readiness"], bool(status["version"]), bool(status["models"])) == ("ready", True, True), status
