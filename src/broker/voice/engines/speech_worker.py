"""speech_worker.py piper|indextts MODEL: keeps a speech model loaded for Cere's broker.

Each line of input is a JSON request with an `id`. Each line of output has that `id`, with `rate` and base64
`samples`, with an `error`, or with neither when the phrase is done. An `error` with no `id` is fatal.
Any line, such as `{}`, ends the requests before it as soon as the engine allows.
"""

import base64
import importlib
import itertools
import json
import os
import queue
import sys
import threading
from collections.abc import Callable, Iterator
from pathlib import Path
from types import SimpleNamespace
from typing import Any, NamedTuple

Request = dict[str, Any]

PAUSE_SECONDS = 0.15


class Engine(NamedTuple):
    synthesise: Callable[[Request], Iterator[tuple[int, bytes]]]
    # While its `terminate` is set, synthesis fails at once, if the engine can do that.
    switch: Any


def load_piper(model: Path) -> Engine:
    piper = importlib.import_module("piper")
    voice = piper.PiperVoice.load(model)
    session, switch = voice.session, importlib.import_module("onnxruntime").RunOptions()
    voice.session = SimpleNamespace(run=lambda outputs, inputs: session.run(outputs, inputs, switch))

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

    return Engine(synthesise, switch)


def load_indextts(model: Path) -> Engine:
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

    return Engine(synthesise, SimpleNamespace())


def wanted_requests(switch: Any) -> Iterator[Request]:
    lines: queue.SimpleQueue[bytes] = queue.SimpleQueue()

    def read() -> None:
        # Not sys.stdin, whose lock Python needs in order to exit.
        for line in itertools.chain(os.fdopen(os.dup(0), "rb"), [b""]):
            switch.terminate = True
            lines.put(line)

    threading.Thread(target=read, daemon=True).start()
    while line := lines.get():
        switch.terminate = False
        if lines.empty() and (request := json.loads(line)):
            yield request


def main() -> None:
    # The engines print what they are given. That must be neither a reply nor part of an error message.
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)

    def reply(**frame: Any) -> None:
        print(json.dumps(frame), file=replies, flush=True)

    try:
        engine = {"piper": load_piper, "indextts": load_indextts}[sys.argv[1]](Path(sys.argv[2]))
    except Exception as error:
        reply(error=str(error) or repr(error))
        return
    for request in wanted_requests(engine.switch):
        try:
            for rate, samples in engine.synthesise(request):
                pause = bytes(2 * round(rate * PAUSE_SECONDS / request["speed"]))
                reply(id=request["id"], rate=rate, samples=base64.b64encode(samples + pause).decode())
            reply(id=request["id"])
        except Exception as error:
            reply(id=request["id"], error=str(error) or repr(error))


if __name__ == "__main__":
    main()
