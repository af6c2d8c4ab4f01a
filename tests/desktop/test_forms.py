"""Questions, the import page and the personality editor, by pointer and keyboard."""

import json
import uuid

from harness.profile import wait_for

OPTIONS = [{"label": "Red", "description": "Warm, and easy to see"}, {"label": "Blue", "description": "Cool"}]
COLOUR = {"id": "colour", "header": "Colour", "question": "Which colour?", "options": OPTIONS, "isOther": True}
TOKEN = {"id": "token", "header": "Token", "question": "Your token?", "isSecret": True}


def asking(cere, *questions):
    cere.install_agent("codex")
    step = {"request": "item/tool/requestUserInput", "params": {"questions": questions}}
    return cere.begin("codex", cere.script("a", step))


def answers(cere, conversation):
    assert cere.settle(conversation) == "completed"
    return {name: each["answers"] for name, each in cere.standin_log()[-1]["frame"]["result"]["answers"].items()}


def test_a_form_is_checked_and_its_draft_survives_leaving_the_page(cere, x11, ui):
    conversation = asking(cere, COLOUR, TOKEN)
    ui.open_workspace(conversation)
    ui.click("Blue", "allow")
    wait_for(lambda: ui.shows("Answer this to go on."))
    ui.click("answer:token")
    ui.type("hunter2")
    assert not ui.shows("hunter2")
    ui.click("page:settings")
    ui.find("category:Connections")
    ui.click("page:settings", "allow")
    assert answers(cere, conversation) == {"colour": ["Blue"], "token": ["hunter2"]}


def test_her_bubble_takes_a_choice_and_opens_the_panel_for_writing(cere, x11, ui):
    cere.ok()
    conversation = asking(cere, COLOUR)
    ui.click("Red", "allow")
    assert answers(cere, conversation) == {"colour": ["Red"]}

    conversation = asking(cere, COLOUR)
    ui.click("Write an answer…", "answer:colour")
    x11.type("teal")
    ui.click("allow")
    assert answers(cere, conversation) == {"colour": ["teal"]}


def test_a_past_conversation_is_imported_once_both_statements_are_confirmed(cere, x11, ui):
    cere.install_agent("claude")
    folder = cere.home / ".claude/projects/lantern"
    folder.mkdir(parents=True)
    for title in "Fix the flaky test", "Rename the module":
        row = {"type": "user", "uuid": "1", "cwd": str(cere.project), "message": {"content": title}}
        (folder / f"{uuid.uuid4()}.jsonl").write_text(json.dumps(row) + "\n")
    ui.open_workspace()
    ui.click("page:import", "history:claude", "Fix the flaky test", "importStopped")
    assert not ui.named("import")[0]["enabled"]
    ui.click("importTrusted", "import")
    [conversation] = wait_for(lambda: cere.json("list"))
    assert cere.said(conversation["id"], "user") == ["Fix the flaky test"]
    wait_for(lambda: ui.named("messageBox"))


def test_her_personality_changes_only_when_saved_and_a_conflict_is_said(cere, x11, ui):
    cere.ok("config", "set", "assistant.personality", "")
    ui.open_workspace()
    ui.click("page:settings", "category:Personality", "assistantName")
    x11.type("Wren")
    ui.click("restorePersonality")
    assert cere.json("config", "get", "assistant.personality") == ""
    ui.click("savePersonality")
    wait_for(lambda: cere.json("config", "get", "assistant.name") == "Wren")
    assert "rogue" in cere.json("config", "get", "assistant.personality")

    ui.click("assistantName")
    ui.type("na")
    cere.ok("config", "set", "assistant.name", "Ada")
    wait_for(lambda: ui.shows("changed elsewhere"))
    assert not ui.named("savePersonality")[0]["enabled"]
    ui.click("discardPersonality")
    wait_for(lambda: not ui.shows("changed elsewhere"))
