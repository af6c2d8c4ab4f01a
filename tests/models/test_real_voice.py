"""Real Piper speaks through a real PipeWire, and real whisper.cpp hears her through push to talk."""

import contextlib
import os
import re
import signal
import time

from harness.profile import wait_for
from harness.realpiper import install_piper
from harness.soundserver import SoundServer
from harness.standin_voice import VoiceTools

SENTENCES = [
    "The build failed because a header file was missing.",
    "Please run the tests again and tell me what changed.",
    "I moved the settings into their own small folder.",
    "Your branch is ahead of the main line by several commits.",
    "Which of these functions should I look at first?",
    "The server stopped answering shortly after midnight.",
    "Remind me to water the plants when the timer ends.",
    "That query is slow because the table has no index.",
    "We can remove the old code once everyone has upgraded.",
    "Nothing leaves this computer unless you ask for it.",
]


def words(text):
    return re.findall(r"[a-z0-9']+", text.lower())


def edit_distance(wanted, heard):
    row = list(range(len(heard) + 1))
    for count, word in enumerate(wanted, 1):
        above, row = row, [count]
        for index, other in enumerate(heard):
            row.append(min(above[index] + (word != other), above[index + 1] + 1, row[-1] + 1))
    return row[-1]


def test_ten_sentences_are_heard_with_under_15_percent_word_errors(cere):
    with contextlib.closing(SoundServer(cere.root)) as sound:
        cere.env |= sound.address | {"OMP_WAIT_POLICY": "passive"}
        install_piper(cere)
        cere.ok("config", "set", "listen.program", os.environ["CERE_TEST_WHISPER"])
        cere.ok("config", "set", "listen.model", os.environ["CERE_TEST_WHISPER_MODEL"])
        cere.ok("config", "set", "listen.language", "en")
        # The packaged whisper.cpp is built for any processor, and slow. Each run costs the same up to 30 s of sound.
        cere.ok("config", "set", "listen.timeoutSeconds", "600")
        for sentences in (SENTENCES[:5], SENTENCES[5:]):
            cere.ok("listen")
            cere.ok("say", *sentences)
            cere.rpc("listen.finish")
            wait_for(lambda: time.sleep(0.5) or cere.rpc("listen.status")["state"] != "transcribing", 600)
            assert cere.rpc("listen.status")["problem"] == ""
        heard = cere.rpc("listen.status")["text"]
        assert cere.rpc("voice.status")["engine"] == "piper"
        wait_for(lambda: sound.streams("sink-inputs") + sound.streams("source-outputs") == 0)
    wanted = words(" ".join(SENTENCES))
    errors = edit_distance(wanted, words(heard))
    print(f"{errors} errors in {len(wanted)} words: {heard}")
    assert errors / len(wanted) < 0.15
    # ONNX Runtime makes a device id for its telemetry, unless that is turned off.
    assert [path for path in cere.home.rglob("*") if "onnxruntime" in str(path).lower()] == []


def test_speech_dispatcher_with_no_sound_output_is_given_up(cere):
    tools = VoiceTools(cere)
    tools.real("speech-dispatcher")
    try:
        assert "sound output" in tools.refusal("say", "Hi")
    finally:
        os.kill(int((cere.root / "tmp/speech-dispatcher/pid/speech-dispatcher.pid").read_text()), signal.SIGKILL)
