import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness import petchecks
from harness.anydesktop import LEFT, RIGHT, middle_of
from harness.petchecks import acts
from harness.profile import wait_for


def test_only_her_outline_takes_clicks_above_a_fullscreen_window(cere, x11):
    petchecks.check_only_her_outline_takes_clicks(cere, x11)


def test_she_is_dragged_exactly_and_stays_there(cere, x11):
    petchecks.check_she_is_dragged_exactly_and_stays_there(cere, x11)


def test_she_moves_at_rest(cere, x11):
    x11.open_target()
    petchecks.show_pet(cere, x11)
    first = x11.screenshot().tobytes()
    assert wait_for(lambda: x11.screenshot().tobytes() != first)


def test_she_answers_the_pointer(cere, x11):
    x11.open_target()
    middle = middle_of(petchecks.show_pet(cere, x11))
    x11.move(middle)
    assert acts(cere, "hovered")
    x11.click(middle)
    assert acts(cere, "clicked") and acts(cere, "hovered")
    x11.carry(middle, (-50, -50))
    assert acts(cere, "carried")
    x11.button(LEFT, down=False)
    assert acts(cere, "landed")
    x11.move((0, 0))
    assert acts(cere, "listening")  # The click opened her panel.


def test_she_acts_out_a_turn_and_a_lost_broker(cere, x11):
    cere.install_standin("codex")
    cere.ok()
    wait_for(lambda: cere.interface()["connected"])
    steps = [{"until": "thought"}, {"command": "make"}, {"say": "word"}, {"until": "replied"}]
    cere.begin("codex", cere.script("a", *steps))
    assert acts(cere, "thinking")
    (cere.project / "thought").touch()
    assert acts(cere, "waiting")
    cere.ok("approve", cere.next_approval()["id"])
    assert acts(cere, "replying")
    (cere.project / "replied").touch()
    assert acts(cere, "completed") and acts(cere, "resting")
    cere.begin("codex", cere.script("b", {"fail": "no luck"}))
    assert acts(cere, "failed")
    cere.rpc("broker.quit")
    assert acts(cere, "disconnected")


def test_her_portrait_winks_at_a_click(cere, x11, ui):
    cere.ok("toggle")
    portrait = ui.find("portrait")["area"]

    def shot():
        return x11.screenshot().crop((portrait["x"], portrait["y"], portrait["x"] + 40, portrait["y"] + 40))

    def amber_in_left_eye():
        return sum(r > 150 and g > 80 and b < 70 for r, g, b in shot().crop((22, 22, 31, 30)).getdata())

    ui.hover("portrait")
    assert wait_for(amber_in_left_eye)

    def winks():
        x11.click(middle_of(portrait))
        shut = not amber_in_left_eye()
        time.sleep(0.3)  # Longer than a blink.
        return shut and not amber_in_left_eye()

    wait_for(winks)
    assert wait_for(amber_in_left_eye)


def test_her_menu_hides_her_and_toggle_brings_her_back(cere, x11, ui):
    x11.open_target()
    pet = petchecks.show_pet(cere, x11)
    x11.click(middle_of(pet), RIGHT)
    ui.click("Hide Cere")
    wait_for(lambda: x11.shows_target(middle_of(pet)))
    cere.ok("toggle")
    wait_for(lambda: cere.interface().keys() >= {"pet", "panel"})


def test_one_interface_runs_and_loads_no_gl_driver(cere, x11):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: cere.ok("show"), range(4)))
    wait_for(lambda: cere.interface().get("workspace"))
    assert len(x11.xdotool("search", "--onlyvisible", "--name", "Cere pet").split()) == 1
    maps = Path(f"/proc/{cere.interface()['pid']}/maps").read_text()
    assert not [name for name in ("libLLVM", "_dri.so", "libgallium") if name in maps]


def test_a_display_that_cannot_be_opened_is_reported(cere):
    cere.env["DISPLAY"] = str(cere.root / "no-server")
    done = cere.run()
    assert done.returncode == 1
    assert "could not connect to display" in done.stderr


def test_she_follows_the_pointer_but_not_over_a_fullscreen_window(cere, x11):
    petchecks.check_she_follows_the_pointer_but_not_over_a_fullscreen_window(cere, x11)


def test_a_clip_is_played_by_command(cere, x11):
    assert len(cere.json("pet", "clips")) == 76
    cere.ok("pet", "play", "WeightShift")
    assert cere.interface()["clip"] == "weightShift"
    assert "no such clip" in cere.run("pet", "play", "somersault").stderr
    assert "Choose from" in cere.run("pet", "home", "DP-9").stderr
    cere.ok("pet", "hide")
    assert "hidden" in cere.run("pet", "play", "wink").stderr


def test_she_listens_and_takes_the_tone_of_a_reply(cere, ollama, x11):
    ollama.default = {"text": "Hello."}
    conversation = cere.json("ask", "--provider", "ollama", "hello")["conversation"]
    cere.ok("show", conversation)
    assert acts(cere, "listening")

    ollama.default = {"text": "That sounds really hard. I'm here for you."}
    cere.ok("ask", "--in", conversation, "well")
    wait_for(lambda: cere.interface()["clip"] == "tender")
    assert cere.interface()["face"] == "tender"

    cere.ok("config", "set", "motion.tone", "off")
    wait_for(lambda: cere.interface()["face"] == "neutral")
    cere.ok("ask", "--in", conversation, "again")
    assert acts(cere, "completed")
    assert cere.interface()["face"] == "neutral"
