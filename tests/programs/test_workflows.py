"""Capsules, recipes and results."""

import contextlib
import json

import pytest

from harness.profile import RpcError, wait_for


def test_a_capsule_belongs_to_one_folder_and_keeps_its_revisions(cere):
    cere.ok("capsule", "set", "--goal", "Ship it")
    cere.ok("capsule", "set", "--next", "Write docs", "--revision", "1")
    assert "changed elsewhere" in cere.run("capsule", "set", "--goal", "Other", "--revision", "1").stderr
    assert cere.ok("capsule", "resume").endswith("Goal:\nShip it\n\nNext steps:\nWrite docs\n")
    assert cere.json("capsule", "--revision", "1")["nextSteps"] == ""
    (cere.project / "sub").mkdir()
    (cere.home / "link").symlink_to(cere.project)
    assert cere.rpc("capsule.get", project=str(cere.project / "sub"))["revision"] == 0
    assert cere.rpc("capsule.get", project=f"{cere.home}/link/")["revision"] == 2
    assert cere.json("list") == []
    cere.ok("capsule", "remove", "--yes")
    assert cere.json("capsule")["revision"] == 0


def test_a_recipe_checks_its_inputs_and_sends_exactly_its_preview(cere, ollama):
    assert [each["id"] for each in cere.json("recipe")] == ["review", "explain", "plan", "handoff"]
    for words, cause in [
        (["plan"], "“goal” is needed"),
        (["review", "changes=some"], "one of uncommitted"),
        (["review", "path=.."], "in the project"),
        (["review", "colour=red"], "no input “colour”"),
        (["review", "--seconds", "29"], "30 to 600"),
    ]:
        assert cause in cere.run("recipe", "preview", *words).stderr
    order = ["plan", "goal=Make x=%1 @faster", "--provider", "ollama"]
    preview = cere.json("recipe", "preview", *order)["text"]
    assert "Make x=%1 @faster" in preview
    assert cere.run("recipe", "run", *order).returncode == 1
    assert cere.json("list") == []
    conversation = cere.json("recipe", "run", *order, "--yes")["conversation"]
    assert cere.settle(conversation) == "completed"
    assert ollama.bodies("/api/chat")[-1]["messages"][-1]["content"] == preview
    with pytest.raises(RpcError, match="not what was previewed"):
        cere.rpc("recipe.run", recipe="review", project=str(cere.project), inputs={}, conversation=conversation)


def test_a_recipe_is_stopped_at_its_deadline(cere, ollama):
    goal = "goal=" + ollama.script("a", {"text": "slow", "ending": "hang"})
    sent = cere.json("recipe", "run", "plan", goal, "--seconds", "30", "--provider", "ollama", "--yes")
    with contextlib.closing(cere.connect()) as broker:
        broker.call("events.subscribe")
        wait_for(lambda: broker.read()["params"].get("state") == "stopped", 60)
    assert cere.said(sent["conversation"], "notice") == ["The recipe's 30 seconds are up."]


def test_only_a_checks_exit_code_verifies_it(cere, ollama):
    (cere.project / "before.txt").touch()
    ollama.default = {"text": "All tests pass."}
    conversation = cere.json("ask", "--provider", "ollama", "fix it")["conversation"]
    result = cere.json("result", conversation)
    assert (result["state"], result["verification"], result["files"]) == ("completed", "unverified", [])
    assert [each["text"] for each in result["evidence"]] == ["All tests pass."]

    cere.ok("script", "save", "tests", "--", "sh", "-c", "echo PASSED; test -e ./f*.txt")
    assert f"in {cere.project}" in cere.run("result", conversation, "--check", "tests").stderr
    assert cere.json("result", conversation)["checks"] == []
    assert cere.run("result", conversation, "--check", "tests", "--yes").returncode == 1
    assert cere.json("result", conversation)["verification"] == "failed"
    (cere.project / "fix.txt").touch()
    result = cere.json("result", conversation, "--check", "tests", "--yes")
    assert (result["verification"], result["files"], result["output"]) == ("passed", ["fix.txt"], "PASSED\n")
    wait_for(
        lambda: (cere.project / "fix.txt").touch() or cere.json("result", conversation)["verification"] == "outdated"
    )
    cere.ok("ask", "--in", conversation, "more")
    assert cere.json("result", conversation)["verification"] == "unverified"

    cere.ok("script", "save", "elsewhere", "--folder", str(cere.home), "--", "true")
    assert "cannot check this project" in cere.run("result", conversation, "--check", "elsewhere", "--yes").stderr


@pytest.mark.parametrize("method", ["script.run", "result.check"])
def test_a_stop_right_behind_the_start_of_a_script_is_not_lost(cere, ollama, method):
    cere.ok("script", "save", "slow", "--limit", "20s", "sleep", "600")
    params = {"name": "slow", "project": str(cere.project)}
    if method == "result.check":
        params = {"conversation": cere.json("ask", "hello")["conversation"], "script": "slow"}
        params["review"] = cere.rpc("result.preview", **params)["review"]
    start = {"jsonrpc": "2.0", "id": 0, "method": method, "params": params}
    stop = {"jsonrpc": "2.0", "method": "script.stop", "params": {"name": "slow"}}
    with contextlib.closing(cere.connect()) as connection:
        connection.write(f"{json.dumps(start)}\n{json.dumps(stop)}")
        assert "stopped before it began" in connection.read()["error"]["message"]
