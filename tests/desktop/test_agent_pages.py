"""The overview, a turn's changes, worktrees, completion and steering, through the window."""

import contextlib
import os

from harness.linked import IdleClaude, commit
from harness.profile import wait_for


def test_the_overview_leads_to_a_turn_whose_changes_are_undone(cere, ui):
    cere.install_standin("codex")
    commit(cere, {"wick.txt": "long\n"})
    script = cere.script("a", {"run": ["sh", "-c", "echo short > wick.txt; echo olive > oil.txt"]})
    conversation = cere.json("ask", "--provider", "codex", "--trust", script)["conversation"]
    with contextlib.closing(IdleClaude(cere)) as agent:
        agent.fire("UserPromptSubmit", prompt="Polish the glass")
        agent.fire("PermissionRequest", tool_name="ExitPlanMode", tool_input={})
        ui.open_workspace()
        ui.click("page:overview")
        ui.find("Polish the glass, Waiting")
    ui.find("Nothing needs you")  # The rows have moved.
    ui.click(f"overview:{conversation}", "changes", "file:wick.txt")
    ui.find("+short")
    ui.click("undo")
    ui.find("Put back")
    ui.click("Put back")
    wait_for(lambda: (cere.project / "wick.txt").read_text() == "long\n")
    ui.find("Take this back")


def test_a_new_conversation_gets_a_worktree_and_is_completed_and_steered(cere, ui):
    cere.install_standin("codex")
    commit(cere, {"wick.txt": "", "src/wicker.c": ""})
    cere.script("default", {"run": ["touch", "made"]}, {"sleep": 60})
    ui.open_workspace()
    ui.click("project")
    ui.desktop.type(os.fspath(cere.project))
    ui.scroll_down(10)
    ui.click("trust", "worktree", "messageBox")
    ui.desktop.type("see @wick")
    ui.find("offer:@src/wicker.c")
    ui.desktop.press("Down", "Tab", "Return")
    [entry] = wait_for(lambda: cere.json("overview")["entries"])
    wait_for(lambda: cere.said(entry["id"]))
    ui.desktop.type("left")
    ui.find(entry["branch"])
    ui.click("steer")
    wait_for(lambda: cere.said(entry["id"], "user") == ["see @src/wicker.c ", "left"])

    ui.click("stop", "context", "removeWorktree")
    wait_for(lambda: ui.shows("Uncommitted: made"))
    ui.click("Discard")
    wait_for(lambda: cere.run("worktree", entry["id"]).returncode == 1)
