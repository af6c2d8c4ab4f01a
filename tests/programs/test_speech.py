"""The speech pipeline, with stand-ins that note what they are asked to say."""

import contextlib
import signal
import wave
from pathlib import Path

import pytest

from harness.memory import Memory
from harness.profile import children_of, wait_for
from harness.scripted_voices import ScriptedElevenLabs
from harness.standin_voice import VoiceTools


@pytest.fixture
def tools(cere, ollama):
    tools = VoiceTools(cere)
    tools.espeak()
    tools.devices()
    return tools


@pytest.fixture
def reading(cere, tools):
    cere.ok("config", "set", "voice.providers", '["Ollama"]')
    return tools


@pytest.fixture
def elevenlabs(cere, tools):
    with contextlib.closing(ScriptedElevenLabs()) as server:
        cere.ok("config", "set", "voice.elevenlabs.url", f"{server.url}/v1/")
        cere.ok("config", "set", "voice.engine", "ElevenLabs")
        assert cere.run("key", "set", "elevenlabs", piped=server.KEY.encode()).returncode == 0
        yield server


def converse(cere, tools, ollama, text, *options, **step):
    ollama.default = {"text": text, **step}
    conversation = cere.json("ask", "--provider", "ollama", *options, "Which bucket has the invoices?")["conversation"]
    wait_for(lambda: not tools.status()["playback"]["busy"])
    return conversation


def test_nothing_is_spoken_started_or_mapped_until_it_is_chosen(cere, tools, ollama):
    converse(cere, tools, ollama, "One sentence. And another.")
    assert tools.lines("said") == []
    assert children_of(cere.broker_pid()) == []
    maps = Path(f"/proc/{cere.broker_pid()}/maps").read_text()
    assert [name for name in ("pulse", "pipewire", "asound", "speechd", "espeak", "onnx") if name in maps] == []
    assert not (cere.state / "voice").exists()


def test_a_reply_is_read_without_its_reasoning_code_and_addresses(cere, reading, ollama):
    text = "## Fixed\n\nSee https://example.com/a/b?c=d[1].\n\n```sh\nrm -rf build\n```\n\n- It is **done**"
    conversation = converse(cere, reading, ollama, text, think="Secret thoughts.")
    assert reading.lines("said") == ["Fixed", "See example.com.", "It is done"]
    assert cere.said(conversation) == [text]


def test_speech_starts_while_the_reply_streams_and_ends_with_its_stop(cere, reading, ollama):
    ollama.default = {"text": "This much is ready. This never ends", "ending": "hang"}
    conversation = cere.begin("ollama", "Hello")
    wait_for(lambda: reading.lines("said") == ["This much is ready."])
    cere.ok("say", "A stalled reply holds up nothing.")
    cere.ok("stop", conversation)
    assert not reading.status()["playback"]["busy"]
    assert reading.lines("said") == ["This much is ready.", "A stalled reply holds up nothing."]


def test_a_brief_reading_leaves_the_written_reply_whole(cere, reading, ollama):
    cere.ok("config", "set", "voice.brief", "on")
    conversation = converse(cere, reading, ollama, "One. Two. Three. Four.")
    assert reading.lines("said") == ["One.", "Two."]
    assert cere.said(conversation) == ["One. Two. Three. Four."]


def test_only_chosen_providers_and_pinned_conversations_are_read(cere, tools, ollama):
    cere.ok("config", "set", "voice.providers", '["codex"]')
    cere.ok("config", "set", "voice.pinned", "on")
    conversation = converse(cere, tools, ollama, "Not this.")
    cere.rpc("conversation.configure", conversation=conversation, pinned=True)
    converse(cere, tools, ollama, "But this.", "--in", conversation)
    assert tools.lines("said") == ["But this."]


def test_quiet_mode_silences_replies_but_not_what_is_asked_for(cere, reading, ollama):
    reading.devices(hold=True)
    ollama.default = {"text": "Cut short."}
    cere.begin("ollama", "Hello")
    wait_for(lambda: reading.status()["playback"]["sounding"])
    cere.ok("config", "set", "pet.quiet", "on")
    assert not reading.status()["playback"]["busy"]
    reading.devices()
    converse(cere, reading, ollama, "Never begun.")
    cere.ok("say", "Asked for.")
    assert reading.lines("said") == ["Cut short.", "Asked for."]


def test_stop_silences_the_rest_of_the_turn_and_no_later_one(cere, reading, ollama):
    reading.devices(hold=True)
    cere.install_standin("codex")
    cere.ok("config", "set", "voice.providers", '["codex"]')
    conversation = cere.begin("codex", cere.script("two", {"say": "Before."}, {"command": "ls"}, {"say": "After."}))
    approval = cere.next_approval()
    wait_for(lambda: reading.status()["playback"]["sounding"])
    cere.ok("voice", "stop")
    reading.devices()
    cere.ok("approve", approval["id"])
    assert cere.settle(conversation) == "completed"
    cere.ok("ask", "--in", conversation, cere.script("next", {"say": "Next turn."}))
    wait_for(lambda: reading.lines("said") == ["Before.", "Next turn."])


def test_texts_queue_and_an_interrupt_ends_only_its_own(cere, tools):
    tools.devices(hold=True)
    first = cere.start("say", "First.")
    wait_for(lambda: tools.status()["playback"]["sounding"])
    tools.devices()
    for text in ("Second.", "Third."):
        cere.rpc("voice.say", text=text)
    assert tools.lines("said") == ["First."]
    first.send_signal(signal.SIGINT)
    assert "stopped" in first.communicate()[1]
    wait_for(lambda: tools.lines("said") == ["First.", "Second.", "Third."])


def test_text_is_never_an_option_or_markup(cere, tools):
    cere.ok("config", "set", "voice.rate", "200")
    cere.ok("say", "--plain", "--", "-w /tmp/x <break time='9s'/> [[h@l'oU]] \x0150S a < b")
    assert tools.lines("said") == ["-w /tmp/x break time='9s'/ h@l'oU 50S a < b"]
    assert tools.lines("options") == ["--stdin --stdout -b1 -s350 -v en-us+f3"]


@pytest.mark.parametrize("text", [b"One\r\n\r\nTwo\r\n", b"\xef\xbb\xbf# One\n\n\n  Two  "])
def test_piped_text_is_read_however_it_was_saved(cere, tools, text):
    assert cere.run("say", piped=text).returncode == 0
    assert tools.lines("said") == ["One", "Two"]


def test_each_fault_is_named_and_the_chat_goes_on(cere, reading, ollama):
    assert "no words" in reading.refusal("say", "```\ncode\n```")
    assert "200000" in cere.run("say", piped=b"a " * 150_000).stderr
    assert "Could not write" in reading.refusal("say", "--output", "missing/out.wav", "Hi")
    reading.script("pacat", "echo 'Connection failure: Connection refused' >&2; exit 1")
    assert "No sound output could be opened (pacat: Connection failure" in reading.refusal("say", "Hi")
    (reading.folder / "pacat").unlink()
    assert "pacat, pw-cat and aplay" in reading.refusal("say", "Hi")
    reading.script("espeak-ng", "echo 'no such voice' >&2; exit 1")
    (cere.project / "out.wav").write_text("precious")
    assert "no such voice" in reading.refusal("say", "--output", "out.wav", "Hi")
    assert [(path.name, path.read_text()) for path in cere.project.iterdir()] == [("out.wav", "precious")]
    (reading.folder / "espeak-ng").unlink()
    assert "espeak-ng is not installed" in reading.refusal("say", "Hi")
    assert cere.state_of(converse(cere, reading, ollama, "Still written.")) == "completed"


def test_elevenlabs_lists_the_account_and_streams_whole_samples(cere, tools, elevenlabs):
    listed = cere.json("voice", "list")
    assert [each["id"] for each in listed["voices"] + listed["models"]] == ["v1", "v2", "eleven_flash_v2_5"]
    cere.ok("config", "set", "voice.rate", "200")
    cere.ok("say", "--output", "out.wav", "One. Two.")
    with wave.open(str(cere.project / "out.wav")) as file:
        assert (file.getframerate(), file.readframes(10**6)) == (24000, elevenlabs.SAMPLES * 2)
    assert elevenlabs.bodies("/v1/stream")[0] == {
        "text": "One.",
        "model_id": "eleven_flash_v2_5",
        "voice_settings": {"speed": 1.2},
    }

    elevenlabs.hangs = True
    cere.rpc("voice.say", text="It plays before it has all come.")
    played = cere.home / "played.raw"
    wait_for(lambda: played.exists() and played.read_bytes() == elevenlabs.SAMPLES)
    assert tools.status()["playback"]["busy"]


def test_a_key_that_is_refused_or_for_another_address_is_named_and_not_shown(cere, tools, elevenlabs):
    cere.ok("config", "set", "voice.elevenlabs.voice", "gone")
    assert "That voice was not found" in tools.refusal("say", "Hi")
    wrong = "sk_ffffffffffffffffffffffffffffffff"
    cere.run("key", "set", "elevenlabs", piped=wrong.encode())
    message = tools.refusal("say", "Hi")
    assert "refused the key" in message
    assert wrong not in message
    with contextlib.closing(ScriptedElevenLabs()) as other:
        cere.ok("config", "set", "voice.elevenlabs.url", other.url)
        assert "so it is not sent" in tools.refusal("say", "Hi")
        assert other.requests == []


def test_a_temporary_conversation_never_goes_to_elevenlabs_unasked(cere, reading, ollama, elevenlabs):
    converse(cere, reading, ollama, "Ordinary.")
    converse(cere, reading, ollama, "Private.", "--temporary")
    (reading.folder / "espeak-ng").unlink()
    converse(cere, reading, ollama, "Private, with no local engine.", "--temporary")
    assert (elevenlabs.spoken(), reading.lines("said")) == (["Ordinary."], ["Private."])


def test_nor_does_one_that_was_given_local_only_memory_even_after_a_restart(cere, reading, ollama, elevenlabs):
    Memory(cere).add("The invoices bucket is named osprey.", "--local")
    conversation = converse(cere, reading, ollama, "Osprey.")
    assert "named osprey" in str(ollama.chats())
    cere.ok("config", "set", "memory.enabled", "off")
    cere.ok("quit")
    converse(cere, reading, ollama, "Osprey, as I said.", "--in", conversation)
    assert (elevenlabs.spoken(), reading.lines("said")) == ([], ["Osprey.", "Osprey, as I said."])
