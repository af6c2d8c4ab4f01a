import pytest

from harness import petchecks
from harness.anydesktop import middle_of
from harness.profile import wait_for


def connected_pet(cere, x11):
    cere.install_standin("codex")
    x11.open_target()
    petchecks.show_pet(cere, x11)
    wait_for(lambda: cere.interface()["connected"])


def bubble(cere):
    return cere.interface().get("bubble")


def test_an_approval_is_answered_in_a_bubble_that_follows_her(cere, x11):
    petchecks.check_an_approval_is_answered_in_a_bubble_that_follows_her(cere, x11)


def test_the_bubble_gives_way_to_a_window_until_it_is_closed_or_minimised(cere, x11):
    connected_pet(cere, x11)
    cere.begin("codex", cere.script("a", {"command": "make"}))
    wait_for(lambda: bubble(cere))
    cere.ok("toggle")
    wait_for(lambda: not bubble(cere))
    cere.ok("toggle")
    wait_for(lambda: bubble(cere))
    cere.ok("show")
    wait_for(lambda: cere.interface().get("workspace") and not bubble(cere))
    x11.xdotool("search", "--sync", "--onlyvisible", "--name", "^Cere$", "windowminimize")
    wait_for(lambda: bubble(cere))


def test_a_double_click_does_not_answer_the_next_approval(cere, x11):
    connected_pet(cere, x11)
    cere.begin("codex", cere.script("a", {"command": "first"}, {"command": "second"}))
    button = wait_for(lambda: petchecks.armed_allow_button(cere, x11))
    x11.xdotool("mousemove", *button, "click", "--repeat", 3, "--delay", 60, 1)
    assert wait_for(lambda: [approval for approval in cere.json("pending") if approval["summary"] == "second"])


@pytest.mark.parametrize("ending", [{"say": "done"}, {"fail": "no luck"}], ids=["completed", "failed"])
def test_the_end_of_a_turn_is_told_and_opens_its_conversation(cere, x11, ending):
    connected_pet(cere, x11)
    conversation = cere.begin("codex", cere.script("a", ending))
    told = wait_for(lambda: bubble(cere))
    wait_for(lambda: not x11.shows_target(middle_of(told)))
    x11.click(middle_of(told))
    wait_for(lambda: x11.focused_title() == "Cere panel" and not bubble(cere))
    x11.type("next")
    wait_for(lambda: cere.rpc("draft.get", conversation=conversation)["text"] == "next")


def test_a_pinned_reply_stays_until_it_is_closed(cere, x11, ui):
    connected_pet(cere, x11)
    conversation = cere.rpc("conversation.create", provider="codex", project=str(cere.project), trust=True)["id"]
    cere.rpc("conversation.configure", conversation=conversation, pinned=True)
    cere.rpc("conversation.send", conversation=conversation, text=cere.script("a", {"say": "It is **<b>done</b>**."}))
    wait_for(lambda: ui.shows("It is <b>done</b>."))
    cere.settle(cere.begin("codex", cere.script("b", {"say": "too"})))
    assert ui.shows("Codex replied")
    assert x11.focused_title() == "Target"
    ui.click("Close")
    wait_for(lambda: ui.shows("Codex has finished"))


def test_damaged_clips_are_told_of_and_she_goes_on(cere, x11, ui):
    cere.ok("status")
    (cere.state / "motions.json").write_text('{"clips": [')
    connected_pet(cere, x11)
    wait_for(lambda: ui.shows("motions.json was set aside: line 1"))
    assert cere.settle(cere.begin("codex", cere.script("a", {"say": "fine"}))) == "completed"
    cere.ok("pet", "play", "wink")
