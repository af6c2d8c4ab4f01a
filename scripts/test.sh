# ./dev test and its legs. Sourced by ./dev.
# shellcheck shell=bash

CODEX_VERSION=0.177.4
CLAUDE_VERSION=2.1.358
GEMINI_VERSION=0.72.0
COMMONMARK_VERSION=0.31.2
SMALL_MODEL=HuggingFaceTB/SmolLM2-135M-Instruct
SMALL_EMBEDDER=intfloat/e5-small-v2
NEO4J_VERSION=5.26.30
PYTEST_WRAPPER=()

# Runs a command with mounts of its own, and a network that has only loopback.
isolated() {
    local as_user=()
    ((EUID == 0)) || as_user=(--map-root-user)
    if ! unshare --net "${as_user[@]}" true 2>/dev/null; then
        say "The tests need a network namespace, which this system refuses. Allow user namespaces, or use sudo."
        return 1
    fi
    # shellcheck disable=SC2016
    unshare --net --mount "${as_user[@]}" sh -c 'PATH=$PATH:/usr/sbin; ip link set lo up && exec "$@"' sh "$@"
}

# run_pytest FOLDERS [ARGS]: a path among ARGS replaces the folders.
run_pytest() {
    local folders=$1
    shift
    # The tests mostly wait, so a whole run is spread over the cores.
    (($#)) || set -- --numprocesses "${CERE_TEST_JOBS:-$(nproc)}"
    (cd "$ROOT" && isolated "${PYTEST_WRAPPER[@]}" "$PYTHON" -m pytest -o "testpaths=$folders" "$@")
}

install_agents() {
    export CERE_TEST_AGENTS=$CACHE/agents-$CODEX_VERSION-$CLAUDE_VERSION-$GEMINI_VERSION
    [[ ! -f $CERE_TEST_AGENTS/installed ]] || return 0
    command -v npm >/dev/null || need npm
    mkdir -p "$CERE_TEST_AGENTS"
    npm install --ignore-scripts --no-audit --no-fund --prefix "$CERE_TEST_AGENTS" \
        "@openai/codex@$CODEX_VERSION" "@anthropic-ai/claude-code@$CLAUDE_VERSION" "@google/gemini-cli@$GEMINI_VERSION"
    touch "$CERE_TEST_AGENTS/installed"
}

# download_model NAME FOLDER [FILE...]: its weights, its tokenizer and any other files.
download_model() {
    local file
    for file in config.json model.safetensors tokenizer.json tokenizer_config.json special_tokens_map.json "${@:3}"; do
        [[ ! -f $2/$file ]] || continue
        mkdir -p "$(dirname "$2/$file")"
        curl -fsSL -o "$2/part" "${HF_ENDPOINT:-https://huggingface.co}/$1/resolve/main/$file"
        mv "$2/part" "$2/$file"
    done
}

install_neo4j() {
    export CERE_TEST_NEO4J=$CACHE/neo4j-$NEO4J_VERSION
    [[ ! -f $CERE_TEST_NEO4J/installed ]] || return 0
    mvn -B -q -f "$ROOT/tests/stores/pom.xml" -Dneo4j.version="$NEO4J_VERSION" \
        dependency:copy-dependencies -DoutputDirectory="$CERE_TEST_NEO4J" -Dscratch="$CERE_TEST_NEO4J/build"
    touch "$CERE_TEST_NEO4J/installed"
}

install_commonmark() {
    local folder=$CACHE/commonmark-$COMMONMARK_VERSION
    export CERE_TEST_COMMONMARK=$folder/node_modules/commonmark-spec/spec.txt
    [[ ! -f $CERE_TEST_COMMONMARK ]] || return 0
    command -v npm >/dev/null || need npm
    mkdir -p "$folder"
    npm install --ignore-scripts --no-audit --no-fund --prefix "$folder" "commonmark-spec@$COMMONMARK_VERSION"
}

install_models() {
    export CERE_TEST_OLLAMA=$CACHE/ollama/bin/ollama CERE_TEST_MODEL=$CACHE/smollm2
    export CERE_TEST_EMBEDDER=$CACHE/e5-small
    local installer
    if [[ ! -x $CERE_TEST_OLLAMA ]]; then
        installer=$(first_of micromamba mamba conda)
        "$installer" create -q -y -p "$CACHE/ollama" -c conda-forge 'ollama=*=cpu*'
    fi
    download_model "$SMALL_MODEL" "$CERE_TEST_MODEL"
    download_model "$SMALL_EMBEDDER" "$CERE_TEST_EMBEDDER" modules.json 1_Pooling/config.json
}

# Arch has the newest Qt, and so does conda-forge.
use_newest_qt() {
    local qt=$CACHE/newest-qt
    [[ -d $qt ]] || "$(first_of micromamba mamba conda)" create -q -y -p "$qt" -c conda-forge qt6-main
    BUILD=$CACHE/newest-build
    export CERE_BUILD=$BUILD Qt6_DIR=$qt/lib/cmake/Qt6 LDFLAGS="-L$qt/lib -Wl,-rpath,$qt/lib"
}

# use_sanitizer PRESET
use_sanitizer() {
    need sanitizers
    BUILD=$ROOT/build-$1
    export CERE_BUILD=$BUILD CERE_PRESET=$1 CERE_TEST_PATIENCE=3
    export ASAN_OPTIONS=detect_leaks=0 UBSAN_OPTIONS=print_stacktrace=1
    export TSAN_OPTIONS=ignore_noninstrumented_modules=1:report_thread_leaks=0
}

run_tests() {
    case ${1:-} in
    agents)
        need test git
        install_agents
        build
        run_pytest tests/agents "${@:2}"
        ;;
    browser)
        need test git browser sound desk
        install_agents
        build unit_tests
        run_pytest tests/browser "${@:2}"
        ;;
    models)
        need test
        install_models
        install_piper
        install_whisper
        build
        CERE_TEST_JOBS=0 run_pytest tests/models "${@:2}"
        ;;
    stores)
        need test java
        install_neo4j
        build
        CERE_TEST_JOBS=0 run_pytest tests/stores "${@:2}"
        ;;
    faults)
        need test clocks
        build
        run_pytest tests/faults "${@:2}"
        ;;
    package) test_package ;;
    newest)
        use_newest_qt
        run_tests "${@:2}"
        ;;
    stalls)
        PYTEST_WRAPPER=(unshare --pid --fork --mount-proc --kill-child "$PYTHON" -P "$ROOT/tests/harness/stalls.py")
        run_tests "${@:2}"
        ;;
    sanitize | threads)
        use_sanitizer "$1"
        run_tests "${@:2}"
        ;;
    fuzz)
        need test
        use_sanitizer sanitize
        build fuzz_parsers
        run_pytest tests/fuzz "${@:2}"
        ;;
    wayland) test_wayland "${@:2}" ;;
    hyprland) test_hyprland "${@:2}" ;;
    *)
        need test x11 sound desk
        install_commonmark
        build unit_tests
        (($#)) || isolated ctest --test-dir "$BUILD" --output-on-failure
        run_pytest "tests/programs tests/desktop" "$@"
        ;;
    esac
}
