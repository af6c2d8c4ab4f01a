import contextlib
import os
import re
import signal
import subprocess

import pytest

from harness.profile import BIN, freeze, is_alive, wait_for
from harness.shells import SHELLS, STARTUP_FILES, Shell, enable, hooks, write_startup

each_shell = pytest.mark.parametrize("name", SHELLS)


def report(cere):
    return cere.json("telemetry", "report")["text"]


def relay_of(shell):
    return int(re.search(r"relay=(\d+)", shell.run("echo relay=$_cere_relay"))[1])


@each_shell
def test_the_walkthrough(cere, ollama, name):
    def sent():
        cere.ok("ask", "hello")
        return ollama.bodies("/api/chat")[-1]["messages"][-1]["content"]

    enable(cere)
    write_startup(cere, name)
    with contextlib.closing(Shell(cere, name)) as shell:
        shell.run("echo one > notes.txt; false")
        wait_for(lambda: "notes.txt" in report(cere) and "exit status: 1" in report(cere))
        assert "echo" not in report(cere)

        enable(cere, "commands", "output")
        assert "broken" in shell.run("cere-run sh -c 'echo bro\"\"ken >&2; exit 3' MARKER")
        wait_for(lambda: "exit status: 3" in report(cere))
        assert re.search(r'command: "cere-run sh .*MARKER".*stderr: "broken".*hello$', sent(), re.DOTALL)
        shell.run(" test private = word")
        wait_for(lambda: "exit status: 1" in report(cere))
        assert not re.search("private|MARKER|broken", report(cere))

        assert cere.json("telemetry", "pause")["watches"] == 0
        shell.run("false")
        assert sent() == "hello"
        cere.ok("telemetry", "resume")
        shell.run("sh -c 'exit 4'")
        wait_for(lambda: "exit status: 4" in report(cere))
        cere.ok("telemetry", "clear")
        assert sent() == "hello"
        assert cere.json("telemetry", "status")["dropped"] == 0
        relay = relay_of(shell)
    wait_for(lambda: not is_alive(relay))

    hooks(cere, "uninstall", name)
    assert "cere" not in (cere.home / STARTUP_FILES[name]).read_text()
    cere.ok("config", "set", "telemetry.enabled", "false")
    wait_for(lambda: not (cere.runtime / "telemetry.sock").exists())
    cere.ok("quit")
    for path in filter(lambda path: path.is_file(), cere.root.rglob("*")):
        for encoding in "utf-8", "utf-16-le":
            assert "MARKER".encode(encoding) not in path.read_bytes(), path


def test_an_event_that_a_frozen_broker_missed_is_counted(cere):
    enable(cere)
    write_startup(cere, "bash")
    with contextlib.closing(Shell(cere, "bash")) as shell:
        wait_for(lambda: cere.json("telemetry", "status")["received"])
        broker = cere.broker_pid()
        freeze(broker)
        try:
            shell.run("false")
            shell.run("sleep 3")  # Far past the relay's patience.
        finally:
            os.kill(broker, signal.SIGCONT)
        shell.run("true")
        wait_for(lambda: cere.json("telemetry", "status")["dropped"])


OTHER_HOOKS = {
    "bash": 'other() { echo "saw $? ${PIPESTATUS[*]}"; }; PROMPT_COMMAND="other;$PROMPT_COMMAND"',
    "fish": 'function other --on-event fish_postexec; echo "saw $status $pipestatus"; end',
    "zsh": 'other() { echo "saw $? $pipestatus" }; precmd_functions+=(other)',
}
PROBES = {
    "bash": 'echo "$? ${PIPESTATUS[*]} $_ $!"',
    "fish": "echo $status $pipestatus",
    "zsh": "echo $? $pipestatus $_ $!",
}


@each_shell
@pytest.mark.parametrize("order", ["before", "after"])
def test_the_shell_behaves_as_without_the_hook_whatever_becomes_of_the_broker(cere, name, order):
    def session(shell):
        return [shell.run(line) for line in ("false", "false | true", PROBES[name], "false word", PROBES[name])]

    write_startup(cere, name, **{order: OTHER_HOOKS[name]}, hooked=False)
    with contextlib.closing(Shell(cere, name)) as shell:
        expected, greeting = session(shell), shell.greeting
    assert "saw 0 1 0" in expected[1]

    write_startup(cere, name, **{order: OTHER_HOOKS[name]})
    with contextlib.closing(Shell(cere, name)) as shell:
        assert (session(shell), shell.greeting) == (expected, greeting)
        enable(cere, "commands")
        assert session(shell) == expected
        for pid in cere.broker_pid(), relay_of(shell):
            freeze(pid)
            try:
                for count in range(45):  # More than a pipe holds.
                    shell.run(f"true {count} {'x' * 1800}")
                assert session(shell) == expected
            finally:
                os.kill(pid, signal.SIGCONT)
        relay = relay_of(shell)
        os.kill(relay, signal.SIGKILL)
        wait_for(lambda: not is_alive(relay))
        assert session(shell) == expected
        shell.run("sh -c 'exit 9'")
        wait_for(lambda: "exit status: 9" in report(cere))
        cere.kill_broker()
        assert session(shell) == expected


@each_shell
def test_a_shell_keeps_its_identity_and_a_nested_one_has_its_own(cere, name):
    write_startup(cere, name)
    with contextlib.closing(Shell(cere, name)) as shell:
        first = shell.run("echo $_cere_session")
        shell.run(f"source ~/{STARTUP_FILES[name]}")
        assert shell.run("echo $_cere_session") == first
        shell.run("export _cere_session=$_cere_session _cere_pid=$_cere_pid")
        shell.run(name)
        assert shell.run("echo $_cere_session") != first


def test_the_installer_follows_links_repeats_safely_and_restores_the_file(cere):
    kept = cere.home / "dotfiles-bashrc"
    kept.write_bytes(b"alias a=b\r\n\xff\n")
    kept.chmod(0o640)
    (cere.home / ".bashrc").symlink_to(kept.name)
    for _ in range(2):
        assert hooks(cere, "install", "bash").returncode == 0
    installed = kept.read_bytes()
    assert installed.count(b">>> cere") == 1
    hooks(cere, "uninstall", "bash")
    assert (kept.read_bytes(), kept.stat().st_mode & 0o777) == (b"alias a=b\r\n\xff\n", 0o640)
    assert (cere.home / ".bashrc").is_symlink()

    damaged = installed.replace(b"# <<< cere", b"echo mine #")
    kept.write_bytes(damaged)
    assert "by hand" in hooks(cere, "uninstall", "bash").stderr
    assert kept.read_bytes() == damaged


def test_cere_run_passes_on_streams_exit_codes_and_signals(cere):
    def start(script):
        command = [BIN / "cere-run", "sh", "-c", script]
        return subprocess.Popen(command, env=cere.env, cwd=cere.project, stdout=-1, stderr=-1, text=True)

    enable(cere, "output")
    with start("echo out; seq 50000 >&2; exit 7") as run:
        out, errors = run.communicate()
    assert (run.returncode, out, len(errors.split())) == (7, "out\n", 50000)
    wait_for(lambda: 'stderr: "49996", "49997", "49998", "49999", "50000"' in report(cere))
    with start("echo up; exec sleep 60") as run:
        run.stdout.readline()
        run.terminate()
    assert run.returncode == -signal.SIGTERM
    assert subprocess.run([BIN / "cere-run", "no-such-program"], env=cere.env, check=False).returncode == 127
