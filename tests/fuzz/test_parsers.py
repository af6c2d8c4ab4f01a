"""Runs libFuzzer on each parser for a while, from its examples."""

import json
import os
import subprocess

import pytest

from harness.profile import BIN

FUZZER = BIN.parent / "tests/fuzz_parsers"
EXAMPLES = json.loads(subprocess.run([FUZZER], capture_output=True, check=True).stdout)
SECONDS = int(os.environ.get("CERE_FUZZ_SECONDS", "30"))


@pytest.mark.timeout(SECONDS + 120)
@pytest.mark.parametrize("parser", EXAMPLES)
def test_no_input_crashes_hangs_or_breaks_a_rule(parser, tmp_path):
    corpus = BIN.parent / "fuzz" / parser
    corpus.mkdir(parents=True, exist_ok=True)
    for number, example in enumerate(EXAMPLES[parser]):
        (corpus / f"example-{number}").write_text(example)
    options = [f"-max_total_time={SECONDS}", "-timeout=5", "-max_len=8192", f"-artifact_prefix={corpus}-"]
    done = subprocess.run(
        [FUZZER, *options, corpus],
        env={"CERE_FUZZ": parser, "HOME": str(tmp_path), "LANG": "C.UTF-8", "ASAN_OPTIONS": "detect_leaks=0"},
        capture_output=True,
        text=True,
        errors="replace",
        check=False,
    )
    assert done.returncode == 0, done.stderr[-6000:]
    print(parser, done.stderr.splitlines()[-1])
