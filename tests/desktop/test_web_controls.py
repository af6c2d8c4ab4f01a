from harness.profile import wait_for
from harness.scripted_web import HITS


def test_search_web_serves_one_message_and_its_sources_open(cere, x11, ui, ollama, web):
    opened = cere.root / "opened"
    opener = cere.root / "bin/xdg-open"
    opener.write_text(f'#!/bin/sh\nprintf %s "$1" > {opened}\n')
    opener.chmod(0o755)
    cere.env["PATH"] = f"{opener.parent}:{cere.env['PATH']}"
    conversation = cere.json("ask", "hello")["conversation"]
    ui.open_workspace(conversation)
    ui.click("Search web: off", "messageBox")
    x11.type("lanterns\n")
    ui.click("Source: lanterns.example")
    assert wait_for(lambda: opened.exists() and opened.read_text()) == HITS[0][1]

    ui.find("Search web: off")
    ui.click("messageBox")
    x11.type("private\n")
    wait_for(lambda: len(cere.said(conversation)) == 3)
    assert [request["body"] for request in web.requests] == ["q=lanterns"]
    cere.ok("config", "set", "web.enabled", "off")
    wait_for(lambda: not ui.named("searchWeb"))


def test_the_engine_is_chosen_in_settings(cere, x11, ui):
    ui.open_workspace()
    x11.press("ctrl+comma")
    ui.await_focus("findSetting")
    x11.type("Mojeek\n")
    ui.click("web.engine")
    x11.press("End", "Return")
    wait_for(lambda: ui.shows("Give your SearXNG address"))
    assert cere.ok("config", "get", "web.engine") == "searxng\n"
