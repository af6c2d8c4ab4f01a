"""The real Codex and Claude Code in linked terminals and in worktrees, steered and compacted."""

import contextlib
import json
from pathlib import Path

from harness.linked import RealTerminal, commit, states
from harness.profile import wait_for
from harness.scripted_vendors import run_step


def test_a_terminal_reports_takes_an_answer_and_is_taken_over(cere, model, real):
    cere.ok("config", "set", "terminals.answerCodex", "on")
    prompt = model.script("a", run_step(real, "touch made"), {"text": "all done"})
    with contextlib.closing(RealTerminal(cere, real, prompt)) as terminal:
        approval = cere.next_approval()
        assert (approval["summary"], states(cere)) == ("touch made", ["waiting"])
        cere.ok("approve", approval["id"])
        wait_for(lambda: states(cere) == ["completed"])
        assert (cere.project / "made").exists()
        wait_for(lambda: any("all done" in path.read_text() for path in cere.home.glob(".c*/**/*.jsonl")))
        terminal.kill()
    [ended] = wait_for(lambda: cere.json("overview")["ended"])
    assert "hooks" not in (cere.home / ".codex/config.toml").read_text()
    assert cere.said(cere.ok("takeover", ended["id"], "--trust").strip()) == ["all done"]


def test_codex_asks_in_its_own_terminal_by_default(cere, model):
    prompt = model.script("a", run_step("codex", "touch made"))
    with contextlib.closing(RealTerminal(cere, "codex", prompt)) as terminal:
        wait_for(lambda: "Wouldyouliketorun" in terminal.screen(), 60)
        assert (states(cere), cere.json("pending")) == (["waiting"], [])
        terminal.press(b"\x1b")
        wait_for(lambda: states(cere) == ["stopped"], 10)


def test_five_agents_work_in_five_worktrees_at_once(cere, model):
    commit(cere, {"shared.txt": "start\n"})
    folders = {}
    for number, agent in enumerate(["codex", "claude", "codex", "claude", "codex"]):
        conversation = cere.rpc("conversation.create", provider=agent, project=str(cere.project), trust=True)["id"]
        folders[conversation] = Path(cere.rpc("worktree.add", conversation=conversation)["folder"])
        step = run_step(agent, f"echo {conversation} >> shared.txt; touch {conversation}")
        cere.rpc("conversation.send", conversation=conversation, text=model.script(f"t{number}", step))
    wait_for(lambda: states(cere) == ["waiting"] * 5, 90)
    for approval in cere.json("pending"):
        cere.ok("approve", approval["id"])
    for conversation, folder in folders.items():
        assert cere.settle(conversation) == "completed"
        assert {file["path"] for file in cere.json("changes", conversation)["files"]} == {"shared.txt", conversation}
        assert f" start\n+{conversation}\n" in cere.ok("changes", conversation, "--diff")
        cere.ok("undo", conversation, "--yes")
        assert (folder / "shared.txt").read_text() == "start\n"
        assert not (folder / conversation).exists()
    assert (cere.project / "shared.txt").read_text() == "start\n"


def test_it_is_steered_lists_its_skills_and_compacts(cere, model, real):
    skill = cere.project / (".claude" if real == "claude" else ".agents") / "skills/trim-wick/SKILL.md"
    skill.parent.mkdir(parents=True)
    skill.write_text("---\nname: trim-wick\ndescription: Trims it\n---\nTrim the wick.\n")
    conversation = cere.begin(real, model.script("a", run_step(real, "touch made"), {"text": "done"}))
    approval = cere.next_approval()
    cere.ok("steer", conversation, "mind the heron")
    cere.ok("approve", approval["id"])
    assert cere.settle(conversation) == "completed"
    assert "mind the heron" in json.dumps(model.last_body())
    assert cere.said(conversation, "user")[-1] == "mind the heron"

    [offer] = cere.rpc("conversation.complete", conversation=conversation, word="/trim-w")
    assert offer["text"] == ("/trim-wick" if real == "claude" else "$trim-wick")
    assert cere.rpc("conversation.complete", provider=real, word="/compa")[0]["text"] == "/compact"
    cere.ok("ask", "--in", conversation, "/compact")
    assert "The context was compacted." in cere.said(conversation, "notice")
