"""speech_worker.py piper|indextts MODEL: keeps a speech model loaded for Cere's broker.

Each line of input is a JSON request with an `id`. Each line of output has that `id`, with `rate` and base64
`samples`, with an `error`, or with neither when the phrase is done. An `error` with no `id` is fatal.
"""

import base64
import importlib
import json
import os
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

Request = dict[str, Any]
Synthesiser = Callable[[Request], Iterator[tuple[int, bytes]]]

PAUSE_SECONDS = 0.15


def load_piper(model: Path) -> Synthesiser:
    piper = importlib.import_module("piper")
    voice = piper.PiperVoice.load(model)

    def synthesise(request: Request) -> Iterator[tuple[int, bytes]]:
        speakers = voice.config.num_speakers
        if request["speaker"] >= speakers > 1:
            raise ValueError(f"this voice's speakers are numbered from 0 to {speakers - 1}")
        options = piper.SynthesisConfig(
            speaker_id=request["speaker"] if speakers > 1 else None,
            length_scale=voice.config.length_scale / request["speed"],
        )
        for chunk in voice.synthesize(request["text"], options):
            yield chunk.sample_rate, chunk.audio_int16_bytes

    return synthesise


def load_indextts(model: Path) -> Synthesiser:
    multilingual = model.name != "2"
    module = importlib.import_module("indextts.infer_v2_5" if multilingual else "indextts.infer_v2")
    # The CUDA kernel would be compiled now, which needs the whole toolkit.
    engine = module.IndexTTS2(
        cfg_path=str(model / "config.yaml"),
        model_dir=str(model),
        use_cuda_kernel=False,
        use_qwen_emo=False,
        **{"use_bf16" if multilingual else "use_fp16": True},
    )

    def synthesise(request: Request) -> Iterator[tuple[int, bytes]]:
        options = {"lang": (request["language"] or "en").upper(), "duration_factor": 1 / request["speed"]}
        made = engine.infer(
            spk_audio_prompt=request["recording"],
            text=request["text"],
            output_path=None,
            **(options if multilingual else {}),
        )
        if made is not None:
            yield made[0], made[1].tobytes()

    return synthesise


def main() -> None:
    # The engines print what they are given. That must be neither a reply nor part of an error message.
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)

    def reply(**frame: Any) -> None:
        print(json.dumps(frame), file=replies, flush=True)

    try:
        synthesise = {"piper": load_piper, "indextts": load_indextts}[sys.argv[1]](Path(sys.argv[2]))
    except Exception as error:
        reply(error=str(error) or repr(error))
        return
    for request in map(json.loads, sys.stdin.buffer):
        try:
            for rate, samples in synthesise(request):
                pause = bytes(2 * round(rate * PAUSE_SECONDS / request["speed"]))
                reply(id=request["id"], rate=rate, samples=base64.b64encode(samples + pause).decode())
            reply(id=request["id"])
        except Exception as error:
            reply(id=request["id"], error=str(error) or repr(error))


if __name__ == "__main__":
    main()
