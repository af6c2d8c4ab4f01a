"""Setting up Piper and IndexTTS, against a scripted hub and stand-ins for their Python packages."""

import contextlib
import json
import random
import shutil
import signal

import pytest

from harness.profile import children_of, wait_for
from harness.scripted_voices import ScriptedHub
from harness.standin_voice import VoiceTools, tone, wav

MODEL = random.Random(1).randbytes(400_000)
CONFIGURATION = json.dumps({"audio": {"sample_rate": 22050}, "phoneme_id_map": {}}).encode()
INSTALL = "voice", "install", "piper"


@pytest.fixture
def tools(cere):
    tools = VoiceTools(cere)
    tools.devices()
    tools.python()
    return tools


@pytest.fixture
def hub(cere, tools):
    with contextlib.closing(ScriptedHub()) as server:
        server.add_voice("en_US-amy-medium", MODEL, CONFIGURATION)
        server.add_voice("en_GB-other-low", b"damaged", CONFIGURATION)
        cere.env["HF_ENDPOINT"] = server.url
        yield server


def installed(cere):
    return sorted(path.name for path in (cere.state / "voice").glob("*/*") if path.name in ("runtime", "models"))


def test_one_command_sets_up_piper_which_then_speaks_offline_and_is_unloaded(cere, tools, hub):
    cere.ok("config", "set", "voice.engine", "piper")
    assert "cere voice install piper" in tools.refusal("say", "Hi")
    assert hub.requests == []
    told = cere.run(*INSTALL).stderr
    for fact in (
        "en_US-amy-medium",
        "390.7 KiB",
        "CC0",
        "GPL",
        "Downloading, ",
        "piper_tts.whl (34.1 MB)",
        "Installed",
    ):
        assert fact in told
    assert [(each["id"], each["installed"]) for each in cere.json("voice", "list")["voices"]] == [
        ("en_US-amy-medium", True),
        ("en_GB-other-low", False),
    ]

    hub.requests.clear()
    cere.ok("config", "set", "voice.rate", "50")
    cere.ok("say", "Slowly.")
    worker = children_of(cere.broker_pid())
    cere.ok("config", "set", "voice.idleSeconds", "1")
    cere.ok("voice", "test")
    assert tools.records("piper")[0] == {"text": "Slowly.", "speaker_id": None, "length_scale": 2}
    assert len(worker) == 1
    assert hub.requests == []
    wait_for(lambda: not children_of(cere.broker_pid()))

    cere.rpc("voice.say", text="An endless phrase.")
    wait_for(lambda: "endless" in tools.lines("piper")[-1])
    cere.ok("voice", "stop")
    cere.ok("say", "It does not hold up the next.")
    assert "out of memory" in tools.refusal("say", "Now crash.")
    cere.ok("say", "And recover.")
    cere.ok(*INSTALL, "EN_gb-other-low")
    assert "could not load its model: Protobuf" in tools.refusal("say", "Hi")
    cere.ok("voice", "remove", "piper", "en_GB-other-low")
    cere.ok("say", "The other voice again.")
    cere.ok("voice", "remove", "piper")
    assert installed(cere) == []
    assert cere.ok("config", "get", "voice.engine").strip() == ""


@pytest.mark.parametrize("then", [[], ["whole"]])
def test_a_broken_download_installs_nothing_and_resumes(cere, tools, hub, then):
    hub.faults = ["cut", *then]
    assert "could not be downloaded" in tools.refusal(*INSTALL)
    assert installed(cere) == []
    cere.ok(*INSTALL)
    assert hub.ranges(".onnx") == [None, "bytes=200000-"]
    assert (cere.state / "voice/piper/models/en_US-amy-medium/model.onnx").read_bytes() == MODEL


def test_a_bad_checksum_deletes_the_file(cere, tools, hub):
    hub.faults = ["corrupt"]
    assert "checksum" in tools.refusal(*INSTALL)
    assert [path for path in (cere.state / "voice").rglob("*") if path.is_file()] == []


def test_an_interrupt_cancels_the_one_set_up_that_may_run(cere, tools, hub):
    hub.faults = ["hang"]
    command = cere.start(*INSTALL)
    wait_for(lambda: tools.status()["setup"]["done"] == 200_000)
    assert "being set up" in tools.refusal(*INSTALL)
    assert "being set up" in tools.refusal("voice", "remove", "piper")
    command.send_signal(signal.SIGINT)
    assert "cancelled" in command.communicate()[1]
    assert installed(cere) == []


def test_a_failed_runtime_leaves_nothing_and_says_why(cere, tools, hub):
    assert "no voice called" in tools.refusal(*INSTALL, "en_US-amy")
    assert "expected a name" in tools.refusal(*INSTALL, "../amy")
    tools.python(fails=True)
    assert "No matching distribution" in tools.refusal(*INSTALL)
    (tools.folder / "python3").unlink()
    assert "python3 is not installed" in tools.refusal(*INSTALL)
    assert installed(cere) == []


def test_a_voice_of_ones_own_is_copied_and_outlives_the_engine(cere, tools, hub):
    model, configuration = cere.project / "My voice.onnx", cere.project / "My voice.onnx.json"
    model.write_bytes(MODEL)
    assert "needs its configuration" in tools.refusal("voice", "add", "piper", model.name)
    configuration.write_text("[]")
    assert "not a Piper configuration" in tools.refusal("voice", "add", "piper", model.name)
    configuration.write_bytes(b"\xef\xbb\xbf" + CONFIGURATION + b"\r\n")
    cere.ok("voice", "add", "piper", configuration.name)
    assert "already" in tools.refusal("voice", "add", "piper", model.name)
    model.unlink()
    cere.ok(*INSTALL)
    cere.ok("say", "Mine.")
    assert hub.requests == []
    assert "No voice called" in tools.refusal("voice", "remove", "piper", "..")
    assert "empty" in tools.refusal("voice", "remove", "piper", "")
    cere.ok("voice", "remove", "piper")
    assert [each["id"] for each in cere.json("voice", "list", "piper", "--installed")["voices"]] == ["My voice"]


def test_indextts_shows_its_terms_first_and_then_clones_a_profile(cere, tools, hub):
    hub.add_index_tts()
    install = "voice", "install", "indextts"
    tools.script("git", "")
    assert "uv is not installed" in tools.refusal(*install)
    tools.index_tts()
    told = tools.refusal(*install)
    for fact in ("30 GiB", "bilibili", "--accept-licence"):
        assert fact in told
    assert "accept the licence" in tools.refusal("rpc", "voice.install", '{"engine": "indextts"}')
    assert (hub.ranges(""), tools.lines("git")) == ([], [])
    if shutil.disk_usage(cere.root).free < 31 * 2**30:
        assert "of disk" in tools.refusal(*install, "--accept-licence")
        pytest.skip("IndexTTS is set up only where 30 GiB are free")

    cere.ok(*install, "--accept-licence")
    assert (hub.ranges("escape.pth"), hub.ranges("t2s_model/model.safetensors")) == ([], [])
    assert "needs a recording" in tools.refusal("say", "Hi")
    (cere.project / "notes.wav").write_text("no sound")
    assert "WAV, FLAC" in tools.refusal("voice", "add", "indextts", "notes.wav")
    (cere.project / "take 3.WAV").write_bytes(wav(tone(1)))
    cere.ok("voice", "add", "indextts", "take 3.WAV", "Me")
    cere.ok("config", "set", "voice.indextts.language", "ES")
    cere.ok("say", "Hola <a|b>.")
    cere.ok(*install, "2", "--accept-licence")
    cere.ok("say", "Hello.")
    first, second = tools.records("indextts")
    assert (first["self"], first["text"], first["lang"]) == ("indextts.infer_v2_5", "Hola a b.", "ES")
    assert first["spk_audio_prompt"].endswith("/Me/recording.wav")
    assert second["self"] == "indextts.infer_v2"
    assert len(tools.lines("git")) == 3
