"""Voice in the windows, with stand-ins for the engines and the devices."""

import contextlib
import json

import pytest

from harness.anydesktop import LEFT, RIGHT
from harness.petchecks import ACCENT
from harness.profile import wait_for
from harness.scripted_voices import ScriptedHub
from harness.standin_voice import VoiceTools, tone


@pytest.fixture
def tools(cere, ollama, x11):
    tools = VoiceTools(cere)
    tools.espeak()
    tools.devices(heard=tone(1))
    return tools


def test_a_key_opens_the_panel_and_the_text_is_reviewed_before_the_composer(cere, tools, ui, x11):
    cere.ok()
    wait_for(lambda: cere.interface()["connected"])
    cere.run("listen")
    assert "whisper.cpp" in ui.find("voiceProblem")["label"]
    tools.transcriber("echo Run the test")
    ui.click("pushToTalk")
    ui.find("levelMeter")
    ui.click("finishRecording", "heardText")
    assert ui.draft() == ""
    x11.press("End")
    x11.type("s")
    x11.press("Return")
    ui.await_focus("messageBox")
    x11.type("!")
    wait_for(lambda: ui.draft() == "Run the tests!")
    assert (cere.rpc("listen.status")["state"], cere.json("list")) == ("idle", [])


def test_piper_is_set_up_and_tested_from_settings(cere, tools, ui, x11):
    tools.python()
    with contextlib.closing(ScriptedHub()) as hub:
        hub.add_voice("en_US-amy-medium", b"model", json.dumps({"audio": {"sample_rate": 22050}}).encode())
        cere.env["HF_ENDPOINT"] = hub.url
        ui.open_workspace()
        ui.click("page:settings", "category:Voice", "speak:ollama")
        wait_for(lambda: cere.json("config", "get", "voice.providers") == ["ollama"])
        ui.click("voice.engine")
        x11.press("Down", "Return")
        ui.find("Set up…")
        assert hub.requests == []
        ui.click("Set up…")
        wait_for(lambda: ui.shows("CC0"))
        assert hub.ranges(".onnx") == []
        ui.click("downloadVoice")
        ui.find("removeVoice")
    ui.click("testVoice")
    wait_for(lambda: tools.records("piper") and not tools.status()["playback"]["busy"])
    ui.find("Test her voice")  # The buttons are back in their places.
    ui.click("removeEngine", "Click again to remove")
    wait_for(lambda: not (cere.state / "voice/piper").exists())


def test_a_message_or_its_selected_part_is_read_and_the_test_is_not_sent(cere, tools, ui, x11, ollama):
    ollama.default = {"text": "First part.\n\nSecond **part**."}
    ui.open_workspace(cere.json("ask", "--provider", "ollama", "Hello")["conversation"])
    ui.click("First part.", button=RIGHT)
    ui.click("Read aloud")
    wait_for(lambda: tools.lines("said") == ["First part.", "Second part."])

    line = ui.find("Second part.")["area"]
    x11.carry((line["x"], line["y"] + 10), (300, 0))
    x11.button(LEFT, down=False)
    x11.click((line["x"] + 20, line["y"] + 10), RIGHT)
    ui.click("Read aloud")
    wait_for(lambda: tools.lines("said")[2:] == ["Second part."])

    def shows_speech_sign():
        portrait = ui.find("portrait")["area"]
        return x11.colour_at((portrait["x"] + portrait["width"] - 8, portrait["y"] + portrait["height"] - 15)) == ACCENT

    tools.devices(hold=True)
    ui.click("messageBox")
    x11.type("/tts-test")
    x11.press("Return")
    wait_for(lambda: tools.status()["playback"]["sounding"] and shows_speech_sign())
    ui.click("stopSpeaking")
    wait_for(lambda: not tools.status()["playback"]["busy"] and not shows_speech_sign())
    assert (tools.lines("said")[3], len(ollama.chats())) == ("Hello.", 1)
