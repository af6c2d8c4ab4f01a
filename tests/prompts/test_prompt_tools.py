"""The hooks beside the real starship and bash-preexec."""

import contextlib
import os
import re
from pathlib import Path

import pytest

from harness.profile import wait_for
from harness.shells import Shell, enable, write_startup

STARSHIP = {
    "bash": 'eval "$(starship init bash)"',
    "fish": "starship init fish | source",
    "zsh": 'eval "$(starship init zsh)"',
}
STARSHIP_FORMAT = """
format = "${status}ready>"
add_newline = false
status = { disabled = false, format = "saw $status ", pipestatus = true, pipestatus_format = "saw $pipestatus " }
"""
PREEXEC_FILE = Path(os.environ.get("CERE_TEST_BASH_PREEXEC", "/usr/share/bash-preexec/bash-preexec.sh"))
PREEXEC = 'source %s; tell() { echo "saw $? ${BP_PIPESTATUS[*]}"; }; precmd_functions+=(tell)'


@pytest.mark.parametrize("order", ["before", "after"])
@pytest.mark.parametrize(("name", "tool"), [*((name, "starship") for name in STARSHIP), ("bash", "bash-preexec")])
def test_each_sees_the_status_that_it_would_see_alone(cere, name, tool, order):
    def session(*, hooked):
        setup = STARSHIP[name] if tool == "starship" else PREEXEC % PREEXEC_FILE
        write_startup(cere, name, **{order: setup}, hooked=hooked)
        with contextlib.closing(Shell(cere, name, terminal="xterm" if name != "fish" else "vt100")) as shell:
            shown = [shell.run(line) for line in ("true", "false | true", "sh -c 'exit 9'")]
            if hooked:
                wait_for(lambda: "exit 9" in cere.rpc("telemetry.report", folder=str(cere.project))["text"])
                assert "exit status: 9" in cere.rpc("telemetry.report", folder=str(cere.project))["text"]
        return [re.findall(r"saw [^\r\n]*", each)[-1:] for each in shown]

    if tool == "bash-preexec" and not PREEXEC_FILE.exists():
        pytest.skip("Debian has no bash-preexec package. Name its script in CERE_TEST_BASH_PREEXEC.")
    (cere.home / ".config").mkdir(exist_ok=True)
    (cere.home / ".config/starship.toml").write_text(STARSHIP_FORMAT)
    enable(cere, "commands")
    alone = session(hooked=False)
    assert "saw 9" in alone[2][0]
    assert session(hooked=True) == alone
