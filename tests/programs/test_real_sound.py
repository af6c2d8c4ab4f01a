"""Real espeak-ng and Speech Dispatcher, through a real PipeWire."""

import contextlib
import os
import signal
import wave

import pytest

from harness.profile import wait_for
from harness.soundserver import Ear, SoundServer
from harness.standin_voice import VoiceTools

LONG = "This sentence goes on for a good while, so that there is time to stop it. " * 20


@pytest.fixture
def sound(cere):
    with contextlib.closing(SoundServer(cere.root)) as server:
        cere.env |= server.address
        yield server
        cere.run("quit")
        with contextlib.suppress(FileNotFoundError, ProcessLookupError):
            pid = cere.root / "sound/speech-dispatcher/pid/speech-dispatcher.pid"
            os.kill(int(pid.read_text()), signal.SIGTERM)


@pytest.fixture
def ear(sound):
    with contextlib.closing(Ear(sound)) as ear:
        yield ear


@pytest.mark.parametrize(
    "programs", [("espeak-ng", "pacat"), ("espeak-ng", "pw-cat"), ("speech-dispatcher",)], ids="+".join
)
def test_either_engine_alone_speaks_with_no_set_up_and_stops(cere, ear, programs):
    tools = VoiceTools(cere)
    tools.real(*programs)
    with contextlib.closing(cere.connect()) as connection:
        connection.call("events.subscribe")
        cere.ok("say", "--", "--version")
        assert ear.loud_at
        connection.call("voice.status")
        playback = [event["params"] for event in connection.backlog if event["method"] == "voice.playback"]
    assert any(each["sounding"] for each in playback)
    assert any(max(each["levels"], default=0) > 30 for each in playback) == ("espeak-ng" in programs)
    assert not playback[-1]["busy"]
    assert any("english" in (each["id"] + each["label"]).lower() for each in cere.json("voice", "list")["voices"])

    wait_for(ear.is_silent)
    cere.rpc("voice.say", text=LONG)
    wait_for(lambda: not ear.is_silent())
    cere.ok("voice", "stop")
    wait_for(ear.is_silent, 4)


def test_espeak_writes_a_file_at_the_chosen_rate_with_no_sound_server(cere):
    tools = VoiceTools(cere)
    tools.real("espeak-ng", "pacat", "pw-cat")
    lengths = []
    for rate in ("100", "200"):
        cere.ok("config", "set", "voice.rate", rate)
        cere.ok("say", "--output", "out.wav", "The first sentence. And then the second.")
        with wave.open(str(cere.project / "out.wav")) as file:
            lengths.append(len(file.readframes(10**7)) / 2 / file.getframerate())
    assert 1.5 < lengths[0] < 5
    assert lengths[1] < 0.7 * lengths[0]
    assert "No sound output" in tools.refusal("say", "Hi")
    cere.ok("config", "set", "voice.espeak.voice", "nosuchvoice")
    assert "voice does not exist" in tools.refusal("say", "--output", "out.wav", "Hi")


@pytest.mark.parametrize("recorder", ["pacat", "pw-cat"])
def test_the_microphone_is_open_only_while_asked(cere, sound, recorder):
    tools = VoiceTools(cere)
    tools.real("espeak-ng", recorder)
    tools.transcriber("echo Heard")
    cere.ok("listen")
    assert sound.streams("source-outputs") == 1
    cere.ok("say", "Hello.")
    assert cere.ok("listen") == "Heard\n"
    wait_for(lambda: sound.streams("source-outputs") + sound.streams("sink-inputs") == 0)
