"""Sets up the real Piper as a user does, from the copies that ./dev has downloaded."""

import contextlib
import os
from pathlib import Path

from .profile import Profile
from .scripted_voices import ScriptedHub

VOICE = "en_US-ljspeech-medium"


def install_piper(profile: Profile) -> None:
    """The broker must not be running yet."""
    cache = Path(os.environ["CERE_TEST_PIPER"])
    with contextlib.closing(ScriptedHub()) as hub:
        hub.add_voice(VOICE, (cache / f"{VOICE}.onnx").read_bytes(), (cache / f"{VOICE}.onnx.json").read_bytes())
        profile.env |= {"HF_ENDPOINT": hub.url, "PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(cache / "wheels")}
        profile.ok("voice", "install", "piper", VOICE)
