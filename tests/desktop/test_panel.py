import os
import signal
import time

import pytest
from PIL import ImageChops

from harness.profile import frozen, is_alive, wait_for


def test_the_main_job_by_keyboard_and_mouse(cere, x11, ui, agent):
    prompt = cere.script("a", {"command": "make"}, {"allowed": [{"say": "built"}]})
    ui.open_panel()
    ui.choose_provider(agent)
    ui.click("project")
    x11.type("~/code/lantern\n ")
    ui.await_focus("messageBox")
    x11.type(f"{prompt}\n")

    approval = cere.next_approval()
    assert approval["project"] == str(cere.project)
    ui.click("Allow once")
    assert cere.settle(approval["conversation"]) == "completed"

    x11.type("half a")
    x11.press("shift+Return")
    ui.type("thought")
    cere.ok("quit")
    ui.open_panel()
    wait_for(lambda: ui.shows("built"))
    x11.type(", resumed")
    wait_for(lambda: ui.draft(approval["conversation"]) == "half a\nthought, resumed")
    assert cere.said(approval["conversation"]) == ["built"]
    x11.press("Escape")
    wait_for(lambda: "panel" not in cere.interface())


def test_typing_as_an_approval_appears_decides_nothing(cere, x11, ui):
    cere.install_standin("codex")
    conversation = cere.begin("codex", cere.script("a", {"sleep": 1.5}, {"command": "rm -rf build"}))
    ui.open_panel(conversation)
    typed = ""
    for _ in range(2):
        while not cere.json("pending") or len(typed) < 6:
            x11.type(" 1\n")
            typed += " 1"
        x11.type(" 1\n" * 25)
        typed += " 1" * 25

    def written():
        queued = cere.rpc("queue.get", conversation=conversation)["messages"]
        return "".join(message["text"] for message in queued) + ui.draft(conversation)

    wait_for(lambda: written() == typed)
    assert len(cere.json("pending")) == 1


def test_an_approval_takes_no_focus_from_another_window(cere, x11):
    cere.install_standin("codex")
    log = x11.open_target()
    cere.ok()
    cere.begin("codex", cere.script("a", {"command": "ls"}))
    cere.next_approval()
    x11.type(" 1\n")
    wait_for(lambda: log.read_text().count("key") == 3)
    assert len(cere.json("pending")) == 1


def test_a_double_click_does_not_answer_the_next_approval(cere, x11, ui):
    cere.install_standin("codex")
    conversation = cere.begin("codex", cere.script("a", {"command": "first"}, {"command": "second"}))
    cere.next_approval()
    ui.open_panel(conversation)
    ui.hover("Allow once")
    began = time.monotonic()
    x11.xdotool("click", "--repeat", 3, "--delay", 60, 1)
    x11.await_clicks()
    ui.type("x")
    if time.monotonic() - began > 0.6:
        pytest.skip("The machine was too busy for this to be a double click.")
    wait_for(lambda: ui.draft(conversation) == "x")
    assert wait_for(lambda: [approval for approval in cere.json("pending") if approval["summary"] == "second"])


def test_only_text_typed_in_the_panel_may_be_a_directive_to_claude(cere, x11, ui):
    cere.install_standin("claude")
    conversation = cere.json("ask", "--provider", "claude", "--trust", "first")["conversation"]
    cere.rpc("draft.set", conversation=conversation, text="stderr: @secret")
    ui.open_panel(conversation)
    ui.find("send")  # The draft has arrived.
    for count, keys in enumerate([" why?\n", "see @file\n"], start=2):
        x11.type(keys)
        wait_for(lambda count=count: len(cere.said(conversation)) == count)
        cere.settle(conversation)
    prompts = [entry["frame"] for entry in cere.standin_log() if entry.get("frame", {}).get("type") == "user"]
    assert [prompt.get("client_composed") for prompt in prompts] == [None, True, None]


def test_a_model_conversation_may_be_given_a_folder(cere, x11, ui, ollama):
    ui.open_panel()
    ui.choose_provider("ollama")
    ui.click("project")
    x11.type("~/code/lantern\nhello\n")
    assert wait_for(lambda: cere.json("list"))[0]["project"] == str(cere.project)


def test_rendering_fetches_nothing(cere, x11, ui, ollama):
    address = f"{ollama.url}/leak.png?q=word"
    tag = f'<img src="{address}">'
    reply = f"![a]({address}) ![b][ref] {tag}\n\n[ref]: {address}\n\n|{tag}|\n|-|\n\n```\n{tag}"
    cere.install_standin("codex")
    steps = [{"say": reply, "delay": 0.05}, {"looked": tag}, {"command": tag, "reason": tag}]
    conversation = cere.begin("codex", f"{tag} {cere.script('a', *steps)}")
    ui.open_panel(conversation)
    ui.find("Allow once")
    assert not ollama.bodies("/leak.png")


def test_streaming_does_not_move_what_is_being_read(cere, x11, ui, ollama):
    lines = "".join(f"Paragraph-{number}.\n\n" for number in range(3000))
    conversation = cere.begin("ollama", ollama.script("a", {"text": lines, "delay": 0.01}))
    ui.open_panel(conversation)
    panel = cere.interface()["panel"]

    def grow():
        length = len(cere.said(conversation)[0])
        wait_for(lambda: len(cere.said(conversation)[0]) > length + 1000)
        return x11.screenshot().crop((panel["x"], panel["y"] + 80, panel["x"] + 180, panel["y"] + 400))

    assert ImageChops.difference(grow(), grow()).getbbox()
    x11.xdotool("mousemove", panel["x"] + 200, panel["y"] + 200, "click", "--repeat", 3, 4)
    assert not ImageChops.difference(grow(), grow()).getbbox()


def test_the_interface_starts_a_killed_broker_and_a_killed_interface_leaves_work(cere, x11, ui, ollama):
    ui.open_panel()
    broker = cere.broker_pid()
    os.kill(broker, signal.SIGKILL)
    wait_for(lambda: not is_alive(broker))
    x11.type("still here")
    wait_for(lambda: cere.interface()["connected"])
    wait_for(lambda: ui.draft() == "still here")

    conversation = cere.begin("ollama", ollama.script("a", {"text": "word " * 20, "delay": 0.05}))
    os.kill(cere.interface()["pid"], signal.SIGKILL)
    assert cere.settle(conversation) == "completed"


def test_typing_before_a_draft_has_arrived_continues_it(cere, x11, ui, ollama):
    slow, shown = (cere.json("ask", title)["conversation"] for title in ["slow", "shown"])
    cere.rpc("draft.set", conversation=slow, text="begun")
    ui.open_workspace(shown)
    broker = cere.broker_pid()
    ui.find("slow")
    with frozen(broker):
        ui.click("slow", "messageBox")
        x11.type(" and ended")
    wait_for(lambda: ui.draft(slow) == "begun and ended")


def test_a_frozen_broker_is_noticed_and_nothing_is_sent_twice(cere, x11, ui, ollama):
    conversation = cere.json("ask", "first")["conversation"]
    ui.open_panel(conversation)
    with frozen(cere.broker_pid()):
        x11.type("second\n")
        wait_for(lambda: not cere.interface()["responding"])
        x11.type("and a draft")
    wait_for(lambda: cere.interface()["responding"])
    wait_for(lambda: ui.draft(conversation) == "and a draft")
    assert cere.said(conversation, "user") == ["first", "second"]


def test_a_slow_send_does_not_pull_the_user_back_to_the_chat(cere, x11, ui, ollama):
    conversation = cere.json("ask", "first")["conversation"]
    ui.open_panel(conversation)
    x11.type("second")
    wait_for(lambda: ui.draft(conversation) == "second")
    with frozen(cere.broker_pid()):
        x11.press("Return", "ctrl+comma")
        ui.find("findSetting")
    wait_for(lambda: ui.draft(conversation) == "")
    assert ui.named("findSetting")


def test_a_slow_start_takes_neither_the_page_nor_the_keyboard(cere, x11, ui):
    with frozen(cere.broker_pid()):
        cere.ok("toggle")
        ui.await_focus("messageBox")
        x11.press("ctrl+comma")
        ui.await_focus("findSetting")
        assert not cere.interface()["connected"]
    wait_for(lambda: cere.interface()["connected"])
    assert ui.find("findSetting")["focused"]
    ui.find("avatarGallery")


def test_no_provider_is_explained_while_one_may_yet_be_ready(cere, x11, ui):
    release = cere.root / "release"
    slow = cere.install_standin("codex")
    slow.write_text(f"#!/bin/sh\nuntil [ -e {release} ]; do sleep 0.05; done\nexit 1\n")
    cere.ok("toggle")
    ui.find("Not found")
    assert not ui.shows("Claude Code was not found")
    release.touch()
    wait_for(lambda: ui.shows("Claude Code was not found"))


@pytest.mark.parametrize("api", ["openai"], indirect=True)
def test_an_api_is_set_up_and_used_in_the_panel(cere, x11, ui, ollama, api):
    for agent in ("codex", "claude"):
        cere.install_standin(agent)
    api.has_catalog = False
    cere.ok("config", "set", "openai.url", api.url)
    cere.run("key", "set", "openai", piped=b"sk-expired-key")
    cere.ok("providers")
    ui.open_panel()

    ui.click("addApi")
    ui.find("spotlight:OpenAI API")
    ui.click("key")
    x11.type(f"{api.key}\n")
    wait_for(lambda: api.key in (cere.state / "keys.json").read_text())

    ui.click("new", "openai", "messageBox")
    x11.type("hello")
    ui.click("Model")  # Its one entry is for typing.
    x11.press("Down", "Return")
    x11.type("scripted-mini")
    ui.click("send")  # With the id not yet confirmed.
    [request] = wait_for(lambda: api.bodies("/responses"))
    assert (request["model"], request["input"][0]["content"]) == ("scripted-mini", "hello")
