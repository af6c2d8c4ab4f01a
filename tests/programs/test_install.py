"""An installation: its files, moving it, updating it, and starting at login."""

import os
import shutil
import subprocess

import pytest

from harness import profile
from harness.profile import BIN, is_alive


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    prefix = tmp_path_factory.mktemp("prefix") / "my programs"
    subprocess.run(
        ["cmake", "--install", BIN.parent, "--prefix", prefix, "--strip"], check=True, stdout=subprocess.DEVNULL
    )
    return prefix


@pytest.fixture
def moved(cere, installed, monkeypatch):
    prefix = shutil.copytree(installed, cere.root / "moved", symlinks=True, copy_function=os.link)
    monkeypatch.setattr(profile, "BIN", prefix / "bin")
    cere.env["PATH"] = f"{prefix}/bin:{cere.env['PATH']}"
    yield prefix
    cere.run("quit")


def output(cere, *command):
    return subprocess.run(command, env=cere.env, capture_output=True, text=True, check=True).stdout


def test_it_has_every_program_and_works_after_being_moved(cere, agent, moved):
    assert sorted(os.listdir(moved / "lib/cere/bin")) == sorted(os.listdir(BIN))  # noqa: PTH208
    conversation = cere.begin(agent, cere.script("a", {"command": "make"}))
    cere.ok("approve", cere.next_approval()["id"])
    assert cere.settle(conversation) == "completed"
    output(cere, "cere-telemetry-hooks", "install", "bash")
    assert f"{moved}/lib/cere/share/cere/cere.bash" in (cere.home / ".bashrc").read_text()


def test_the_menu_entry_the_service_and_the_manual(cere, installed):
    entry = installed / "share/applications/cere.desktop"
    assert output(cere, "desktop-file-validate", entry) == ""
    assert f'Exec="{installed}/bin/cere"\n' in entry.read_text()
    assert (
        f'"{installed}/lib/cere/bin/cere-broker"' in (installed / "share/systemd/user/cere-broker.service").read_text()
    )
    manual = subprocess.run(
        ["man", "--warnings", "-l", installed / "share/man/man1/cere.1"],
        env=cere.env | {"MANWIDTH": "140"},
        capture_output=True,
        text=True,
        check=True,
    )
    assert (manual.stderr, "cere phone grant" in manual.stdout, "--worktree" in manual.stdout) == ("", True, True)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("pend", "pending"),
        ("ask --work", "--worktree"),
        ("phone rev", "revoke"),
        ("config get phone.en", "phone.enabled"),
    ],
)
def test_each_shell_completes(cere, moved, typed, expected):
    last = typed.count(" ") + 1
    bash = f'. "$0"; COMP_WORDS=(cere {typed}); COMP_CWORD={last}; '
    bash += '_cere cere "${COMP_WORDS[-1]}"; echo "${COMPREPLY[@]}"'
    assert output(cere, "bash", "-c", bash, moved / "share/bash-completion/completions/cere").split() == [expected]
    fish = f"source {moved}/share/fish/vendor_completions.d/cere.fish; complete -C 'cere {typed}'"
    assert output(cere, "fish", "-c", fish).split()[0] == expected
    zsh = f'_describe() {{ print -l -- ${{(P)2}} }}; words=(cere {typed}); CURRENT={last + 1}; () {{ . "$1" }} "$0"'
    assert f"\n{expected}:" in "\n" + output(cere, "zsh", "-fc", zsh, next(moved.glob("share/zsh/*/_cere")))


def test_a_new_client_tells_of_an_old_broker_and_restarts_it(cere, ollama, moved):
    cere.ok("ask", "--provider", "ollama", "heron")
    old = cere.broker_pid()
    assert cere.run("list").stderr == ""
    broker = moved / "lib/cere/bin/cere-broker"
    shutil.copy(broker, cere.root / "new")
    (cere.root / "new").rename(broker)
    assert "cere restart" in cere.run("list").stderr
    cere.ok("restart")
    listed = cere.run("list")
    assert (is_alive(old), listed.stderr, "heron" in listed.stdout) == (False, "", True)


def test_systemd_is_asked_only_for_the_usual_profile_and_gets_the_environment(cere, moved, services):
    (runtime := cere.root / "xdg/systemd").mkdir(parents=True)
    (runtime / "private").touch()
    cere.env |= {"XDG_RUNTIME_DIR": str(runtime.parent), "ODD": 'a "b" $c `d` \\e\nf'}
    script = f"""echo "$@" > "$HOME/asked"; unset ODD; set -a; . "$XDG_RUNTIME_DIR/cere/broker.env"
        exec {moved}/lib/cere/bin/cere-broker --detach"""
    services.install_program("systemctl", script)
    cere.ok("status")
    cere.ok("quit")
    assert not (cere.home / "asked").exists()
    del cere.env["CERE_STATE_DIR"], cere.env["CERE_RUNTIME_DIR"]
    with open(f"/proc/{cere.broker_pid()}/environ") as environment:  # noqa: PTH123
        assert f"ODD={cere.env['ODD']}" in environment.read().split("\0")
    assert (cere.home / "asked").read_text() == "--user start cere-broker.service\n"
    assert not (runtime.parent / "cere/broker.env").exists()


def test_starting_at_login_is_a_choice(cere):
    entry = cere.home / ".config/autostart/cere.desktop"
    cere.ok("status")
    assert not entry.exists()
    cere.ok("config", "set", "interface.autostart", "on")
    assert output(cere, "desktop-file-validate", entry) == ""
    assert f'Exec="{BIN}/cere"' in entry.read_text()
    cere.ok("config", "reset", "interface.autostart")
    assert not entry.exists()
