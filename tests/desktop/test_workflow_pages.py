from harness import petchecks
from harness.profile import wait_for


def test_the_tools_page(cere, x11, ui):
    cere.ok("routine", "save", "Tea", "timer 4m Tea")
    ui.open_workspace()
    ui.click("page:tools", "sum")
    x11.type("5 km to m\n")
    ui.find("5000 m")
    ui.click("Gaming")
    wait_for(lambda: cere.ok("profile") == "gaming\n")
    ui.click("noteText")
    x11.type("Ship it")
    ui.click("Add task", "To do")
    wait_for(lambda: cere.json("task")[0]["done"])
    ui.click("Edit")
    ui.find("Save")
    cere.ok("task", "edit", cere.json("task")[0]["id"], "Theirs", "--revision", "1")
    ui.click("Save")
    wait_for(lambda: ui.shows("changed elsewhere"))
    ui.click("Save as a new note")
    wait_for(lambda: [each["text"] for each in cere.json("note")] == ["Ship it"])
    cere.ok("task", "remove", cere.json("task")[0]["id"])
    wait_for(lambda: len(ui.named("Delete")) == 1)
    ui.click("Delete")
    wait_for(lambda: not cere.json("note"))
    ui.click("Undo the deletion")
    wait_for(lambda: cere.json("note"))
    ui.click("Run Tea…")
    ui.click("Run these steps")
    wait_for(lambda: cere.json("timer"))
    ui.click("Undo its timers")
    wait_for(lambda: not cere.json("timer"))


def test_a_capsule_edit_survives_a_conflict_and_resumes_as_a_draft(cere, ollama, x11, ui):
    conversation = cere.json("ask", "--provider", "ollama", "hello")["conversation"]
    cere.ok("capsule", "set", "--next", "Write docs")
    ui.open_workspace(conversation)
    ui.click("page:project")
    ui.find("Capsule, revision 1")
    ui.click("capsule:goal")
    ui.type("Mine")
    cere.ok("capsule", "set", "--goal", "Theirs")
    ui.click("Save capsule", "Save mine as the next revision", "Resume in a draft")
    wait_for(lambda: "Mine" in cere.rpc("draft.get", conversation=conversation)["text"])
    assert cere.json("capsule", "--revision", "2")["goal"] == "Theirs"
    assert cere.said(conversation, "user") == ["hello"]


def test_a_check_and_a_recipe_are_previewed_and_run(cere, ollama, x11, ui):
    conversation = cere.json("ask", "--provider", "ollama", "hello")["conversation"]
    cere.ok("script", "save", "tests", "--", "true")
    ui.open_workspace(conversation)
    ui.click("page:project")
    ui.hover("Recipes")
    ui.scroll_down(15)
    ui.click("Check with tests…", "Run the check")
    ui.find("Checks passed")
    ui.click("Write a handoff", "Preview")
    ui.click("Send this")
    wait_for(lambda: cere.said(conversation, "user")[-1].startswith("Write a handoff"))


def test_backup_restore_and_health_in_settings(cere, x11, ui):
    cere.ok("note", "add", "old")
    ui.open_workspace()
    x11.press("ctrl+comma")
    ui.await_focus("findSetting")
    x11.type("backup and restore\n")
    ui.click("Back up")
    wait_for(lambda: ui.shows("It is not encrypted"))
    cere.ok("note", "add", "new")
    ui.click("Restore…")
    ui.click("Restore and restart")
    wait_for(lambda: ui.shows("Restored.") and cere.interface()["connected"])
    ui.scroll_to("removeKept")
    assert [each["text"] for each in cere.json("note")] == ["old"]
    ui.click("checkHealth")
    ui.find("Network")


def test_a_timer_is_paused_and_set_to_repeat(cere, ui):
    cere.ok("timer", "start", "1h", "Tea")
    ui.open_workspace()
    ui.click("page:desktop", "filter:timers", "Pause Tea", "Repeat Tea")
    wait_for(lambda: cere.json("timer")[0]["repeats"] and cere.json("timer")[0]["pausedWith"])
    ui.click("Resume Tea")
    wait_for(lambda: not cere.json("timer")[0]["pausedWith"])


def test_an_approval_is_answered_in_the_quietest_profile(cere, x11):
    cere.ok("profile", "presentation")
    cere.install_standin("codex")
    cere.ok()
    wait_for(lambda: cere.interface()["connected"] and "pet" not in cere.interface())
    conversation = cere.begin("codex", cere.script("a", {"command": "make"}))
    x11.click(wait_for(lambda: petchecks.armed_allow_button(cere, x11)))
    assert cere.settle(conversation) == "completed"
    wait_for(lambda: "pet" not in cere.interface())
    cere.ok("profile", "normal")
    wait_for(lambda: "pet" in cere.interface())


def test_a_running_check_can_be_stopped(cere, ollama, ui):
    cere.ok("script", "save", "slow", "--limit", "10m", "sleep", "600")
    ui.open_workspace(cere.json("ask", "--provider", "ollama", "hello")["conversation"])
    ui.click("page:project", "Check with slow…", "Run the check", "Stop the check")
    wait_for(lambda: ui.shows("did not complete") or ui.shows("stopped before it began"))
