"""Real Piper speaks through a real PipeWire, and real whisper.cpp hears her through push to talk."""

import contextlib
import os
import re

from harness.profile import wait_for
from harness.realpiper import install_piper
from harness.soundserver import SoundServer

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
        cere.env |= sound.address
        install_piper(cere)
        cere.ok("config", "set", "listen.program", os.environ["CERE_TEST_WHISPER"])
        cere.ok("config", "set", "listen.model", os.environ["CERE_TEST_WHISPER_MODEL"])
        cere.ok("config", "set", "listen.language", "en")
        errors = 0
        for sentence in SENTENCES:
            cere.ok("listen")
            cere.ok("say", sentence)
            heard = cere.ok("listen")
            cere.ok("listen", "cancel")
            print(sentence, "->", heard.strip())
            errors += edit_distance(words(sentence), words(heard))
        assert cere.rpc("voice.status")["engine"] == "piper"
        wait_for(lambda: sound.streams("sink-inputs") + sound.streams("source-outputs") == 0)
    total = len(words(" ".join(SENTENCES)))
    print(f"{errors} errors in {total} words")
    assert errors / total < 0.15
