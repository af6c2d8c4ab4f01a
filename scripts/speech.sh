# The real speech programs and models, for the models leg and the benchmark. Sourced by ./dev.
# shellcheck shell=bash

PIPER_VERSION=1.8.0
PIPER_VOICE=rhasspy/piper-voices/resolve/main/en/en_US/ljspeech/medium/en_US-ljspeech-medium
WHISPER_MODEL=openai/whisper-tiny

# fetch_from_hub FOLDER PATH...
fetch_from_hub() {
    local folder=$1 path
    mkdir -p "$folder"
    for path in "${@:2}"; do
        [[ ! -f $folder/${path##*/} ]] || continue
        curl -fsSL -o "$folder/part" "${HF_ENDPOINT:-https://huggingface.co}/$path"
        mv "$folder/part" "$folder/${path##*/}"
    done
}

install_piper() {
    need sound speech
    export CERE_TEST_PIPER=$CACHE/piper-$PIPER_VERSION
    fetch_from_hub "$CERE_TEST_PIPER" "$PIPER_VOICE".onnx{,.json}
    [[ ! -d $CERE_TEST_PIPER/wheels ]] || return 0
    "$PYTHON" -m venv "$CERE_TEST_PIPER/pip"
    "$CERE_TEST_PIPER/pip/bin/pip" download -q --only-binary :all: -d "$CERE_TEST_PIPER/wheels.part" "piper-tts==$PIPER_VERSION"
    mv "$CERE_TEST_PIPER/wheels.part" "$CERE_TEST_PIPER/wheels"
}

install_whisper() {
    need speech
    local weights=$CACHE/${WHISPER_MODEL##*/}
    export CERE_TEST_WHISPER=$CACHE/whisper/bin/whisper-cli CERE_TEST_WHISPER_MODEL=$weights/ggml.bin
    [[ -x $CERE_TEST_WHISPER ]] ||
        "$(first_of micromamba mamba conda)" create -q -y -p "$CACHE/whisper" -c conda-forge whisper.cpp
    [[ ! -f $CERE_TEST_WHISPER_MODEL ]] || return 0
    fetch_from_hub "$weights" "$WHISPER_MODEL"/resolve/main/{model.safetensors,{config,preprocessor_config,vocab}.json}
    "$PYTHON" "$ROOT/tests/models/whisper_to_ggml.py" "$weights" "$weights/part"
    mv "$weights/part" "$CERE_TEST_WHISPER_MODEL"
}
