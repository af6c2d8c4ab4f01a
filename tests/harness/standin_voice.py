"""Stand-ins for the programs around voice, on a PATH that holds nothing else."""

import array
import io
import json
import shlex
import shutil
import subprocess
import sys
import wave
from typing import Any

from .profile import Profile

# The parts of Piper's and IndexTTS's Python interfaces that Cere uses, with their own signatures.
PIPER = """
import dataclasses, json, os, pathlib, sys, time, types
sys.modules["onnxruntime"] = types.SimpleNamespace(RunOptions=types.SimpleNamespace)
assert os.environ["ORT_DISABLE_TELEMETRY"] == "1"
@dataclasses.dataclass
class SynthesisConfig:
    speaker_id: int | None = None
    length_scale: float | None = None
class Session:
    def run(self, outputs, inputs, options):
        while "endless" in inputs and not options.terminate:
            time.sleep(0.01)
class PiperVoice:
    session = Session()
    @staticmethod
    def load(model_path):
        if pathlib.Path(model_path).read_bytes().startswith(b"damaged"):
            raise RuntimeError("Protobuf parsing failed.")
        voice = PiperVoice()
        voice.config = types.SimpleNamespace(length_scale=1.0, num_speakers=1)
        voice.rate = json.loads(pathlib.Path(f"{model_path}.json").read_text())["audio"]["sample_rate"]
        return voice
    def synthesize(self, text, syn_config):
        if "crash" in text:
            raise SystemExit("out of memory")
        with (pathlib.Path.home() / "piper.log").open("a") as log:
            print(json.dumps({"text": text, **dataclasses.asdict(syn_config)}), file=log)
        self.session.run(None, text)
        yield types.SimpleNamespace(sample_rate=self.rate, audio_int16_bytes=bytes([0, 32]) * 2000)
"""
INDEX_TTS = """
import array, json, pathlib
class IndexTTS2:
    def __init__(self, cfg_path, model_dir, {precision}=False, use_cuda_kernel=None, use_qwen_emo=True):
        assert pathlib.Path(cfg_path).exists() and not use_qwen_emo
        assert (pathlib.Path(model_dir) / "hf_cache/bigvgan/bigvgan_generator.pt").exists()
    def infer(self, spk_audio_prompt, text, output_path{more}):
        print(">> starting inference...", text)
        with (pathlib.Path.home() / "indextts.log").open("a") as log:
            print(json.dumps({{**locals(), "self": __name__, "log": None}}), file=log)
        return 22050, array.array("h", [8000] * 2000)
"""


def tone(seconds: float, rate: int = 16000) -> bytes:
    return array.array("h", [6000, -6000] * round(seconds * rate / 2)).tobytes()


def wav(samples: bytes, rate: int = 16000) -> bytes:
    out = io.BytesIO()
    with wave.open(out, "wb") as file:
        file.setparams((1, 2, rate, 0, "NONE", ""))
        file.writeframes(samples)
    return out.getvalue()


class VoiceTools:
    def __init__(self, profile: Profile) -> None:
        self.profile, self.home, self.folder = profile, profile.home, profile.root / "tools"
        self.folder.mkdir()
        # No sound server, speech service or model hub but the test's own.
        nowhere = f"127.0.0.1:{profile.closed_port.getsockname()[1]}"
        profile.env |= {"PATH": str(self.folder), "HF_ENDPOINT": f"http://{nowhere}", "PIP_NO_INDEX": "1"}
        profile.env.setdefault("PULSE_SERVER", f"unix:{profile.root}/no-sound")
        profile.env.setdefault("XDG_RUNTIME_DIR", str(profile.root / "tmp"))

    def script(self, name: str, body: str) -> None:
        fresh = self.folder / "fresh"  # The one that it replaces may be running.
        fresh.write_text(f"#!/bin/sh\nPATH=/usr/bin:/bin\n{body}\n")
        fresh.chmod(0o755)
        fresh.replace(self.folder / name)

    def real(self, *names: str) -> None:
        for name in names:
            (self.folder / name).symlink_to(shutil.which(name, path="/usr/bin:/bin") or name)

    def lines(self, name: str) -> list[str]:
        log = self.home / f"{name}.log"
        return log.read_text().splitlines() if log.exists() else []

    def records(self, name: str) -> list[Any]:
        return [json.loads(line) for line in self.lines(name)]

    def espeak(self, seconds: float = 0.05) -> None:
        """Notes each phrase in the log "said"."""
        (self.home / "phrase.wav").write_bytes(wav(tone(seconds)))
        voices = "Pty Language Age/Gender VoiceName File\\n 2 en-us --/M English_(America) gmw/en-US\\n"
        self.script(
            "espeak-ng",
            f'[ "$1" != --voices ] || exec printf "{voices}"\n'
            'echo "$*" >>~/options.log; cat >>~/said.log; cat ~/phrase.wav',
        )

    def devices(self, *, heard: bytes = b"", hold: bool = False) -> None:
        """The loudspeaker takes everything at once, or with `hold` never ends. The microphone gives `heard`."""
        (self.home / "heard.raw").write_bytes(heard)
        play = "dd bs=2000 count=1 of=/dev/null; exec sleep 600" if hold else "exec cat >>~/played.raw"
        self.script("pacat", f'[ "$1" = --record ] || {{ {play}; }}\ncat ~/heard.raw; exec sleep 600')

    def transcriber(self, body: str) -> None:
        self.script("whisper-cli", body)
        (self.home / "my model.bin").touch()
        self.profile.ok("config", "set", "listen.model", "~/my model.bin")

    def python(self, *, fails: bool = False) -> None:
        """A python3 whose environments are real, and whose pip installs the stand-in for Piper or fails."""
        (self.home / "piper.py").write_text(PIPER)
        (self.home / "pip.py").write_text(
            "raise SystemExit('ERROR: No matching distribution found for piper-tts')"
            if fails
            else "print('  Downloading piper_tts.whl (34.1 MB)')\n"
            "import pathlib, shutil; shutil.copy(pathlib.Path.home() / 'piper.py', pathlib.Path(__file__).parent)"
        )
        python = shlex.quote(sys.executable)
        self.script("python3", f'{python} "$@" --without-pip && cp ~/pip.py .venv/lib/python*/site-packages')

    def index_tts(self) -> None:
        """A git and a uv that set up the stand-in for IndexTTS."""
        package = self.home / "indextts"
        package.mkdir()
        (package / "infer_v2.py").write_text(INDEX_TTS.format(precision="use_fp16", more=""))
        (package / "infer_v2_5.py").write_text(INDEX_TTS.format(precision="use_bf16", more=", lang, duration_factor=1"))
        self.script("git", 'echo "$*" >>~/git.log')
        venv = f'{shlex.quote(sys.executable)} -m venv --without-pip "$UV_PROJECT_ENVIRONMENT"'
        self.script("uv", f"{venv} && cp -r ~/indextts .venv/lib/python*/site-packages")

    def status(self) -> Any:
        return self.profile.rpc("voice.status")

    def refusal(self, *arguments: str) -> str:
        done: subprocess.CompletedProcess[str] = self.profile.run(*arguments)
        if done.returncode == 0:
            raise AssertionError(f"cere {' '.join(arguments)} succeeded")
        return done.stderr
