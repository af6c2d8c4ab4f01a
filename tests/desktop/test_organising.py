from harness.anydesktop import RIGHT
from harness.profile import wait_for
from harness.seeding import seed


def summary(cere, conversation):
    return cere.rpc("conversation.get", conversation=conversation)


def test_conversations_are_renamed_filed_archived_exported_and_deleted(cere, x11, ui):
    seed(cere, {"first": ["one", "**1**"], "second": ["two", "2"]})
    ui.open_workspace("first")

    def choose(conversation, *entries):
        ui.click(f"conversation:{conversation}", button=RIGHT)
        ui.click(*(f"menu:{entry}" for entry in entries))

    x11.press("F2")
    ui.await_focus("name")
    x11.type("<b>Plans</b>\n")
    wait_for(lambda: ui.shows("<b>Plans</b>") and not ui.named("name"))
    choose("second", "move", "newFolder")
    ui.await_focus("name")
    x11.type("Work\n")
    folder = wait_for(lambda: summary(cere, "second")["folder"])
    choose("second", "pin")
    ui.find("Pinned")
    ui.click("scope", f"menu:folder:{folder}")
    wait_for(lambda: not ui.named("conversation:first"))
    choose("second", "archive")
    ui.click("Show all", "title", "menu:export")
    ui.find("remark")
    assert (cere.home / "b Plans b.md").read_text().endswith("**1**\n\n")

    choose("first", "delete")
    ui.await_focus("cancel")
    ui.click("confirm")
    wait_for(lambda: [each["id"] for each in cere.json("list")] == ["second"])


def test_the_inbox_holds_what_ended_unseen(cere, x11, ui, ollama):
    ui.open_workspace()
    unseen = cere.begin("ollama", ollama.script("a", {"text": "**All** done"}))
    cere.settle(unseen)
    ui.click("page:inbox")
    ui.click("All done")
    wait_for(lambda: not summary(cere, unseen)["unread"])
    x11.type("again\n")
    wait_for(lambda: len(cere.said(unseen)) == 2 and cere.settle(unseen))
    wait_for(lambda: not summary(cere, unseen)["unread"])


def test_the_palette_reaches_settings_and_keeps_favourites(cere, x11, ui):
    ui.open_panel()

    def search(text):
        x11.press("ctrl+k")
        ui.await_focus("palette")
        x11.type(text)

    search('"(*')
    ui.find("Nothing matches")
    x11.press("Escape", "Escape")
    ui.await_focus("messageBox")
    search("interface sca")
    ui.find("entry:setting:interface.scale")
    x11.press("ctrl+d", "Return")
    ui.await_focus("interface.scale")
    usual = ui.find("new")["area"]["height"]
    x11.press("ctrl+a")
    x11.type("125\n")
    wait_for(lambda: ui.find("new")["area"]["height"] == usual * 1.25)
    cere.ok("quit")
    ui.open_panel()
    search("")
    ui.find("Favourites")
    ui.find("entry:setting:interface.scale")


def test_whatever_takes_the_keyboard_has_a_name(cere, x11, ui, ollama):
    ui.open_workspace(cere.json("ask", "hello")["conversation"])
    for place in ("messageBox", "new", "page:inbox", "page:settings", "category:Application"):
        ui.click(place)
        ui.find(place)
        assert [each for each in ui.all() if each["takesFocus"] and not each["label"]] == []
