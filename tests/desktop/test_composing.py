import os
import signal

from PIL import Image

from harness.anydesktop import LEFT
from harness.profile import BIN, wait_for


def attached(cere, conversation=""):
    return [each["name"] for each in cere.rpc("draft.get", conversation=conversation)["attachments"]]


def test_files_are_attached_by_picker_paste_and_drop(cere, x11, ui, ollama):
    for name in ("picked.txt", "dropped.txt"):
        (cere.project / name).write_text(f"in {name}")
    (cere.project / "tool.bin").write_bytes(b"\0\xff")
    Image.new("RGB", (40, 40), "red").save(cere.root / "shot.png")
    ui.open_workspace()
    x11.type("look")

    for typed in ("~/code/lantern/tool\n", "~/code/lantern/pick\n"):
        x11.press("ctrl+o")
        ui.await_focus("filePath")
        x11.type(typed)
        wait_for(lambda typed=typed: ui.shows("“tool.bin” was not attached" if "tool" in typed else "Remove picked"))
    x11.launch("xclip", "-quiet", "-selection", "clipboard", "-t", "image/png", str(cere.root / "shot.png"))
    wait_for(lambda: b"image/png" in x11.run("xclip", "-selection", "clipboard", "-t", "TARGETS", "-o"))
    x11.press("ctrl+v")
    ui.find("Pasted image.png")
    x11.launch(str(BIN.parent / "tests/drag_source"), str(cere.project / "dropped.txt"))
    wait_for(lambda: x11.shows_target((30, 30)))
    x11.carry((30, 30), (700, 400))
    wait_for(lambda: x11.xdotool("mousemove_relative", 1, 0) or ui.shows("Drop text files"))
    x11.button(LEFT, down=False)
    wait_for(lambda: attached(cere) == ["picked.txt", "Pasted image.png", "dropped.txt"])

    ui.click("Remove Pasted image.png", "context")
    wait_for(lambda: ui.shows("About 8 tokens"))
    ui.click("closeSheet", "ollama", "send")
    question = wait_for(ollama.chats)[0][-1][1]
    assert all(part in question for part in ("look", "in picked.txt", "in dropped.txt"))
    assert attached(cere) == []
    assert not list(cere.runtime.glob("pasted-*"))


def test_a_message_typed_during_a_turn_is_queued_and_edited(cere, x11, ui):
    cere.install_standin("codex")
    conversation = cere.begin("codex", cere.script("a", {"command": "make"}))
    approval = cere.next_approval()
    ui.open_panel(conversation)
    x11.type("then test\n")
    ui.click("editQueued")
    wait_for(lambda: cere.rpc("queue.get", conversation=conversation)["held"])
    cere.ok("approve", approval["id"])
    cere.settle(conversation)
    x11.type(" it\n")
    wait_for(lambda: cere.said(conversation, "user")[1:] == ["then test it"])


def test_a_draft_survives_a_crash_and_a_cleared_one_comes_back(cere, x11, ui):
    text = "a thought worth keeping"
    ui.open_panel()
    x11.type(text)
    wait_for(lambda: ui.draft() == text)
    os.kill(cere.interface()["pid"], signal.SIGKILL)
    wait_for(lambda: x11.focused_title() != "Cere panel")
    ui.open_panel()
    ui.find("send")
    x11.press("ctrl+a", "BackSpace")
    wait_for(lambda: ui.draft() == "")
    ui.click("more", "menu:earlier", "earlier:0")
    wait_for(lambda: ui.draft() == text)
    x11.press("ctrl+a")
    x11.type("new")
    wait_for(lambda: ui.draft() == "new")
    ui.click("more", "menu:earlier", "Forget these")
    wait_for(lambda: cere.rpc("draft.get", conversation="")["earlier"] == [])
    assert ui.draft() == "new"


def test_saved_defaults_and_a_temporary_conversation(cere, x11, ui, ollama):
    cere.install_standin("codex")
    ui.open_workspace()
    ui.choose_provider("ollama")
    ui.click("temporary", "tools", "saveDefaults", "messageBox")
    x11.type("zebraquokka\n")
    [first] = wait_for(lambda: cere.json("list"))
    cere.settle(first["id"])
    x11.press("ctrl+n")
    x11.type("zebraquokka again\n")
    second = wait_for(lambda: cere.json("list")[:-1])[0]
    assert (second["provider"], second["temporary"], second["tools"]) == ("ollama", True, True)
    cere.settle(second["id"])

    ui.click("more", "menu:handoff", "menu:codex")
    wait_for(lambda: "Me: zebraquokka again" in ui.draft("temporary"))
    assert ui.draft("temporary").startswith("Continuing “zebraquokka again”:")
    assert not [path for path in cere.state.rglob("*") if path.is_file() and b"quokka" in path.read_bytes()]
    assert not [entry for entry in cere.standin_log() if "quokka" in str(entry)]


def test_nothing_is_out_of_reach_on_a_short_screen(cere, x11, ui):
    cere.install_standin("codex")
    conversation = cere.begin("codex", cere.script("a", {"looked": "ls"}, {"command": "make\n" * 30}))
    ui.open_workspace(conversation)
    x11.xdotool("getwindowfocus", "windowsize", 400, 340)
    ui.click("Allow once")
    assert cere.settle(conversation) == "completed"
    assert not ui.named("Model")
    ui.click("more", "menu:readOnly")
    wait_for(lambda: cere.rpc("conversation.get", conversation=conversation)["readOnly"])
    ui.click("more", "menu:model")
    ui.find("Default model")
