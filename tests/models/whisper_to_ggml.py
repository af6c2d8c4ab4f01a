"""whisper_to_ggml.py FOLDER OUTPUT: writes OpenAI's own Whisper weights in the format that whisper.cpp loads."""

import json
import re
import struct
import sys
from pathlib import Path

import numpy as np

MAGIC = 0x67676D6C
RENAMES = [
    (r"^model\.", ""),
    (r"^encoder\.layer_norm", "encoder.ln_post"),
    (r"^decoder\.layer_norm", "decoder.ln"),
    (r"embed_positions\.weight", "positional_embedding"),
    ("embed_tokens", "token_embedding"),
    ("layers", "blocks"),
    ("self_attn", "attn"),
    ("encoder_attn", "cross_attn"),
    ("final_layer_norm", "mlp_ln"),
    ("_layer_norm", "_ln"),
    ("q_proj", "query"),
    ("k_proj", "key"),
    ("v_proj", "value"),
    ("out_proj", "out"),
    ("fc1", "mlp.0"),
    ("fc2", "mlp.2"),
]


def integers(*values):
    return struct.pack(f"<{len(values)}i", *values)


def header(config):
    sizes = [config["vocab_size"]]
    for half, context in (("encoder", "max_source_positions"), ("decoder", "max_target_positions")):
        sizes += [config[context], config["d_model"], config[f"{half}_attention_heads"], config[f"{half}_layers"]]
    return integers(MAGIC, *sizes, config["num_mel_bins"], 1)


def vocabulary(tokens):
    """A token spells each unprintable byte as a character from U+0100 on."""
    unprintable = [byte for byte in range(256) if byte <= 32 or 127 <= byte <= 160 or byte == 173]
    as_bytes = {256 + index: byte for index, byte in enumerate(unprintable)}
    spelled = [token.translate(as_bytes).encode("latin-1") for token in sorted(tokens, key=tokens.get)]
    return integers(len(spelled)) + b"".join(integers(len(token)) + token for token in spelled)


def tensors(safetensors):
    start = 8 + int.from_bytes(safetensors[:8], "little")
    for original, entry in json.loads(safetensors[8:start]).items():
        if not original.startswith("model."):
            continue
        name = original
        for pattern, replacement in RENAMES:
            name = re.sub(pattern, replacement, name)
        first, last = entry["data_offsets"]
        shape = [*entry["shape"], 1] if re.search(r"conv\d\.bias", name) else entry["shape"]
        halved = len(entry["shape"]) > 1 and "positional" not in name
        values = np.frombuffer(safetensors[start + first : start + last], "<f4").astype("<f2" if halved else "<f4")
        yield integers(len(shape), len(name), halved, *reversed(shape)) + name.encode() + values.tobytes()


def main():
    folder, output = map(Path, sys.argv[1:])
    config, features, tokens = (
        json.loads((folder / f"{name}.json").read_text()) for name in ("config", "preprocessor_config", "vocab")
    )
    filters = np.array(features["mel_filters"], "<f4")
    with output.open("wb") as out:
        out.write(header(config) + integers(*filters.shape) + filters.tobytes() + vocabulary(tokens))
        out.writelines(tensors((folder / "model.safetensors").read_bytes()))


if __name__ == "__main__":
    main()
