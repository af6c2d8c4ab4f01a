# ./dev lint and ./dev format. Sourced by ./dev.
# shellcheck shell=bash

PYTHON_TOOLS=$CACHE/python-tools
NODE_TOOLS=$CACHE/node-tools

install_python_tools() {
    [[ ! -x $PYTHON_TOOLS/bin/mypy ]] || return 0
    "$PYTHON" -m venv "$PYTHON_TOOLS"
    "$PYTHON_TOOLS/bin/pip" install -q 'ruff==0.14.*' 'mypy==1.18.*' pillow cryptography websocket-client
}

install_node_tools() {
    [[ ! -x $NODE_TOOLS/node_modules/.bin/prettier ]] || return 0
    command -v npm >/dev/null || need npm
    mkdir -p "$NODE_TOOLS"
    npm install --silent --ignore-scripts --no-audit --no-fund --prefix "$NODE_TOOLS" eslint@9 typescript@5.9 prettier@3.6
}

# node_tool NAME ARGS: runs it in the phone app's folder.
node_tool() {
    (cd "$ROOT/phone" && "$NODE_TOOLS/node_modules/.bin/$1" "${@:2}")
}

project_files() {
    git -C "$ROOT" ls-files -z --cached --others --exclude-standard -- "$@" |
        while IFS= read -r -d '' file; do [[ ! -f $ROOT/$file ]] || printf '%s\0' "$ROOT/$file"; done
}

format() {
    need lint git
    install_python_tools
    project_files '*.cpp' '*.h' | xargs -0 "$(first_of clang-format-19 clang-format)" -i
    (cd "$ROOT" && "$PYTHON_TOOLS/bin/ruff" check -q --fix-only . && "$PYTHON_TOOLS/bin/ruff" format -q .)
    install_node_tools
    node_tool prettier --log-level warn --print-width 120 --write 'app/*.js' '*.mjs'
}

lint() {
    need lint test git
    install_python_tools
    build unit_tests benchmarks
    cd "$ROOT" || return
    say clang-format
    project_files '*.cpp' '*.h' | xargs -0 "$(first_of clang-format-19 clang-format)" --dry-run -Werror
    say shellcheck
    project_files dev .ci/run 'tests/hyprland/*-tests' '*.sh' '*.bash' '*PKGBUILD' | xargs -0 shellcheck -x
    say ruff
    "$PYTHON_TOOLS/bin/ruff" check -q .
    "$PYTHON_TOOLS/bin/ruff" format -q --diff .
    say mypy
    "$PYTHON_TOOLS/bin/mypy"
    say prettier, eslint and tsc
    install_node_tools
    node_tool prettier --log-level warn --print-width 120 --check 'app/*.js' '*.mjs'
    node_tool eslint .
    "$PYTHON" scripts/phonetypes.py >phone/protocol.d.ts
    node_tool tsc
    say qmllint
    project_files '*.qml' | xargs -0 "$(first_of /usr/lib/qt6/bin/qmllint qmllint)" -I "$BUILD/qml"
    say clang-tidy
    "$PYTHON" scripts/tidy.py "$BUILD" "$(first_of clang-tidy-22 clang-tidy-19 clang-tidy)"
}
