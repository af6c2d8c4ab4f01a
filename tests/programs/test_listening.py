"""Push to talk, with stand-ins for the microphone and the transcriber."""

import wave

import pytest

from harness.profile import children_of, is_alive, wait_for
from harness.standin_voice import VoiceTools, tone

HANG = "sleep 600 & echo $! >>~/pids.log; wait"


@pytest.fixture
def tools(cere):
    tools = VoiceTools(cere)
    tools.devices(heard=tone(1))
    return tools


def recordings(cere):
    return list((cere.runtime / "recordings").glob("**/*"))


def state(cere):
    return cere.rpc("listen.status")["state"]


def test_a_recording_is_private_is_removed_and_waits_for_review(cere, tools):
    tools.transcriber(
        'printf "%s\\n" "$@" >~/options.log; stat -c %a "$8" . >~/modes.log; cp "$8" ~/got.wav; touch beside.txt\n'
        'printf "[BLANK_AUDIO]\\n Run the\\n tests.\\n"'
    )
    cere.ok("config", "set", "listen.language", "en-US")
    cere.ok("listen")
    assert cere.rpc("listen.status")["level"] > 50
    assert cere.ok("listen") == "Run the tests.\n"

    assert tools.lines("options")[:7] == ["-nt", "-np", "-m", f"{cere.home}/my model.bin", "-l", "en", "-f"]
    assert tools.lines("modes") == ["600", "700"]
    with wave.open(str(cere.home / "got.wav")) as file:
        assert (file.getframerate(), file.readframes(10**6)) == (16000, tone(1))
    assert (recordings(cere), state(cere), cere.json("list")) == ([], "review", [])
    wait_for(lambda: not children_of(cere.broker_pid()))

    cere.ok("listen", "start")
    assert cere.ok("listen", "stop") == "Run the tests. Run the tests.\n"
    cere.ok("listen", "cancel")
    assert cere.rpc("listen.status") == {"state": "idle", "level": 0, "seconds": 0, "text": "", "problem": ""}


def test_a_recording_ends_by_itself_at_sixty_seconds(cere, tools):
    tools.devices(heard=tone(70))
    tools.script("mine", 'stat -c %s "${1#in=}"')
    cere.ok("config", "set", "listen.program", "mine")
    assert "{audio}" in tools.refusal("config", "set", "listen.arguments", "--", "--quiet")
    cere.ok("config", "set", "listen.arguments", "in={audio}")
    cere.rpc("listen.start")
    wait_for(lambda: state(cere) == "review")
    assert cere.rpc("listen.status")["text"] == str(44 + 60 * 32000)


def test_she_falls_silent_when_the_microphone_opens(cere, tools):
    tools.espeak()
    tools.devices(heard=tone(1), hold=True)
    tools.transcriber("echo Hi")
    cere.rpc("voice.say", text="Talking.")
    wait_for(lambda: tools.status()["playback"]["sounding"])
    cere.ok("listen")
    assert not tools.status()["playback"]["busy"]


def test_each_fault_is_named_and_leaves_no_recording(cere, tools):
    assert "whisper.cpp" in tools.refusal("listen")
    tools.script("whisper-cli", "")
    assert "needs a model" in tools.refusal("listen")
    assert "Nothing is being recorded" in tools.refusal("listen", "stop")
    cere.ok("config", "set", "listen.timeoutSeconds", "1")
    for heard, body, cause in [
        (tone(1), "echo 'bad magic' >&2; exit 3", "The transcriber failed: bad magic"),
        (tone(1), "echo ' (wind blowing)'", "heard no words"),
        (tone(1), HANG, "did not finish within 1 s"),
        (tone(0.05), "echo Thanks", "too short"),
        (bytes(32000), "echo Thanks", "muted"),
    ]:
        tools.devices(heard=heard)
        tools.transcriber(body)
        cere.ok("listen")
        assert cause in tools.refusal("listen")
        assert (recordings(cere), state(cere)) == ([], "idle")
    assert not is_alive(int(tools.lines("pids")[0]))
    tools.script("pacat", "echo 'Stream error: No such entity' >&2; exit 1")
    assert "No microphone could be opened" in tools.refusal("listen")


@pytest.mark.parametrize("ending", ["cancel", "quit", "crash"])
def test_no_ending_leaves_the_transcriber_or_the_recording(cere, tools, ending):
    tools.transcriber(HANG)
    cere.ok("listen")
    cere.rpc("listen.finish")
    pid = int(wait_for(lambda: tools.lines("pids"))[0])
    assert recordings(cere) != []
    if ending == "crash":
        cere.kill_broker()
        cere.ok("status")
    else:
        cere.ok(*(["quit"] if ending == "quit" else ["listen", "cancel"]))
    wait_for(lambda: not is_alive(pid) and not recordings(cere))


def test_a_crash_closes_the_microphone(cere, tools):
    tools.transcriber("echo Hi")
    cere.ok("listen")
    (recorder,) = children_of(cere.broker_pid())
    cere.kill_broker()
    wait_for(lambda: not is_alive(recorder))
