"""The servers that voice talks to, scripted: a model hub and ElevenLabs."""

import hashlib
import json
import time
import urllib.parse
from collections.abc import Iterator
from typing import Any

from .server import Exchange, ScriptedServer

PIPER_VOICES = "/rhasspy/piper-voices/resolve/main/"


class ScriptedHub(ScriptedServer):
    """Like Hugging Face, it redirects each download. `faults` are used up one a download of a large file:

    "cut" ends it half way, "hang" stalls it there, "corrupt" changes a byte, and "whole" ignores its range.
    """

    def __init__(self) -> None:
        super().__init__()
        self.files: dict[str, bytes] = {}
        self.catalogue: dict[str, Any] = {}
        self.listings: dict[str, Any] = {}
        self.faults: list[str] = []

    def add_voice(self, name: str, model: bytes, configuration: bytes, card: str = "* License: CC0\n") -> None:
        files = {f"en/{name}.onnx": model, f"en/{name}.onnx.json": configuration}
        listed = {
            path: {"size_bytes": len(data), "md5_digest": hashlib.md5(data).hexdigest()} for path, data in files.items()
        }
        self.catalogue[name] = {"language": {"name_english": "English"}, "files": listed}
        files |= {"en/MODEL_CARD": card.encode(), "voices.json": json.dumps(self.catalogue).encode()}
        self.files |= {PIPER_VOICES + path: data for path, data in files.items()}

    def add_repository(self, name: str, *paths: str) -> None:
        siblings = []
        for path in paths:
            data = self.files[f"/{name}/resolve/abc/{path}"] = f"{name} {path}".encode()
            blob = hashlib.sha1(b"blob %d\0" % len(data) + data).hexdigest()
            large = {} if path.endswith((".json", ".yaml")) else {"lfs": {"sha256": hashlib.sha256(data).hexdigest()}}
            siblings.append({"rfilename": path, "size": len(data), "blobId": blob, **large})
        self.listings[f"/api/models/{name}"] = {"sha": "abc", "siblings": siblings}

    def add_index_tts(self) -> None:
        for version in ("2.5", "2"):
            self.add_repository(f"IndexTeam/IndexTTS-{version}", "config.yaml", "gpt.pth", "../../escape.pth")
        self.add_repository("facebook/w2v-bert-2.0", "config.json", "model.safetensors", "preprocessor_config.json")
        self.add_repository("amphion/MaskGCT", "semantic_codec/model.safetensors", "t2s_model/model.safetensors")
        self.add_repository("funasr/campplus", "campplus_cn_common.bin")
        self.add_repository("nvidia/bigvgan_v2_22khz_80band_256x", "config.json", "bigvgan_generator.pt")

    def ranges(self, suffix: str) -> list[str | None]:
        asked = [each for each in self.requests if each["path"].startswith("/cdn") and each["path"].endswith(suffix)]
        return [each["headers"].get("Range") for each in asked]

    def serve(self, exchange: Exchange, path: str, body: Any) -> None:
        if path in self.listings:
            exchange.reply(self.listings[path])
        elif path in self.files:
            exchange.stream("text/plain", [b"Found."], 302, {"Location": f"/cdn{path}"})
        elif (data := self.files.get(path.removeprefix("/cdn"))) is None:
            super().serve(exchange, path, body)
        else:
            fault = self.faults.pop(0) if self.faults and path.endswith(".onnx") else ""
            start = 0 if fault == "whole" else int(exchange.headers.get("Range", "bytes=0-")[6:-1])
            rest = b"?" + data[start + 1 :] if fault == "corrupt" else data[start:]
            sent = rest[: len(rest) // 2] if fault in ("cut", "hang") else rest
            exchange.stream("application/octet-stream", [sent], 206 if start else 200, {"Content-Length": len(rest)})
            if fault == "hang":
                self.closing.wait()


class ScriptedElevenLabs(ScriptedServer):
    """Written from the requests and types of ElevenLabs' own Python client."""

    KEY = "sk_0123456789abcdef0123456789abcdef"
    SAMPLES = bytes(range(200)) * 24

    def __init__(self) -> None:
        super().__init__()
        self.hangs = False

    def spoken(self) -> list[str]:
        return [body["text"] for body in self.bodies("/stream")]

    def serve(self, exchange: Exchange, path: str, body: Any) -> None:
        query = urllib.parse.parse_qs(exchange.path.partition("?")[2])
        if (key := exchange.headers["xi-api-key"]) != self.KEY:
            exchange.reply({"detail": {"status": "invalid_api_key", "message": f"Invalid API key {key}."}}, 401)
        elif path == "/v2/voices" and query.get("next_page_token") == ["a+b="]:
            exchange.reply({"voices": [{"voice_id": "v2", "name": "Bo"}], "has_more": False})
        elif path == "/v2/voices":
            exchange.reply({"voices": [{"voice_id": "v1", "name": "Al"}], "has_more": True, "next_page_token": "a+b="})
        elif path == "/v1/models":
            speaks = {"eleven_flash_v2_5": True, "eleven_english_sts_v2": False}
            exchange.reply([{"model_id": name, "name": name, "can_do_text_to_speech": speaks[name]} for name in speaks])
        elif path in ("/v1/text-to-speech/v1/stream", "/v1/text-to-speech/v2/stream"):
            assert query["output_format"] == ["pcm_24000"]
            exchange.stream("audio/pcm", self.pieces())
        else:
            exchange.reply({"detail": {"status": "voice_not_found", "message": "That voice was not found."}}, 404)

    def pieces(self) -> Iterator[bytes]:
        for at in range(0, len(self.SAMPLES), 1601):
            time.sleep(0.005)
            yield self.SAMPLES[at : at + 1601]
        if self.hangs:
            self.closing.wait()
