"""tidy.py BUILD CLANG_TIDY [PATTERN...]: checks every C++ source, or those whose path holds a pattern.

A module's unity file costs little more to check than any one of its sources. The compiler's precompiled headers
are of no use to another version of clang, so clang-tidy gets its own.
"""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
Entry = dict[str, str]


def with_own_headers(entry: Entry, build: Path, folder: Path) -> Entry:
    command = re.sub(
        rf"{re.escape(str(build))}/CMakeFiles/(\w+)\.dir/cmake_pch\.hxx\.pch", rf"{folder}/\1.pch", entry["command"]
    )
    return entry | {"command": command.replace(" -Werror", "")}


def precompile(entry: Entry, compiler: Path, folder: Path) -> None:
    words = shlex.split(entry["command"])
    words[0] = str(compiler)
    words[words.index("-o") + 1] = str(folder / Path(entry["file"]).parent.with_suffix(".pch").name)
    subprocess.run(words, cwd=entry["directory"], check=True)


def is_clean(file: str, tidy: str, folder: Path) -> bool:
    command = [tidy, "-p", str(folder), "--quiet", f"--config-file={ROOT}/.clang-tidy", file]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        print(done.stdout or done.stderr, flush=True)
    return done.returncode == 0


def main() -> None:
    build, tidy, patterns = Path(sys.argv[1]), sys.argv[2], sys.argv[3:] or [""]
    folder = build / "tidy"
    folder.mkdir(exist_ok=True)
    entries = [
        with_own_headers(each, build, folder) for each in json.loads((build / "compile_commands.json").read_text())
    ]
    (folder / "compile_commands.json").write_text(json.dumps(entries))
    compiler = Path(shutil.which(tidy) or tidy).resolve().with_name("clang++")
    headers = [entry for entry in entries if "cmake_pch" in entry["file"]]
    files = {entry["file"] for entry in entries if any(pattern in entry["file"] for pattern in patterns)}
    ours = sorted(
        file
        for file in files
        if "/Unity/unity_0" in file or (Path(file).is_relative_to(ROOT) and not Path(file).is_relative_to(build))
    )
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(lambda entry: precompile(entry, compiler, folder), headers))
        results = list(pool.map(lambda file: is_clean(file, tidy, folder), ours))
    sys.exit(0 if all(results) else 1)


if __name__ == "__main__":
    main()
