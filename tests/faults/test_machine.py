"""A disk that is really full or read-only, and a clock that jumps."""

import contextlib
import subprocess
from pathlib import Path

import pytest

from harness.profile import wait_for


@pytest.fixture
def small_disk(cere):
    cere.state.mkdir()
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=8m,mode=700", "tmpfs", cere.state], check=True)
    yield cere.state
    cere.run("quit")
    subprocess.run(["umount", "--lazy", cere.state], check=True)


@pytest.fixture
def set_clock(cere):
    """Takes an offset such as "-2d". Only the time of day moves, as when somebody sets it."""
    file = cere.root / "clock"
    library = next(Path("/usr/lib").glob("**/faketime/libfaketimeMT.so.1"))
    cere.env |= {"LD_PRELOAD": str(library), "FAKETIME_TIMESTAMP_FILE": str(file), "FAKETIME_NO_CACHE": "1"}
    cere.env |= {"FAKETIME_DONT_FAKE_MONOTONIC": "1", "NO_FAKE_STAT": "1"}

    def move(offset):
        file.with_suffix(".new").write_text(offset)
        file.with_suffix(".new").rename(file)

    move("+0")
    return move


def test_a_full_disk_refuses_every_kind_of_write_and_loses_nothing(cere, ollama, small_disk):
    cere.ok("config", "set", "memory.enabled", "on")
    conversation = cere.json("ask", "first")["conversation"]
    cere.ok("note", "add", "kept")
    cere.ok("memory", "add", "kept")
    cere.ok("config", "set", "openai.url", ollama.url)
    cere.run("key", "set", "openai", piped=b"sk-kept").check_returncode()
    cere.ok("quit")
    cere.ok("memory", "list")
    long = "lost " * 4000
    for command in (["ask", long], ["note", "add", long], ["memory", "add", long], ["key", "set", "openai"]):
        with contextlib.suppress(OSError), (small_disk / "filler").open("ab") as filler:
            filler.write(bytes(8 << 20))
        refused = cere.run(*command, piped=b"sk-lost" if "key" in command else b"")
        assert refused.returncode == 1, command[:2]
        assert "full" in refused.stderr or "No space" in refused.stderr, refused.stderr
    cere.kill_broker()

    (small_disk / "filler").unlink()
    assert cere.said(conversation) == ["ok"]
    assert [each["text"] for each in cere.json("note")] == ["kept"]
    assert "kept" in [each["text"] for each in cere.json("memory", "list")]
    assert "sk-kept" in (small_disk / "keys.json").read_text()
    assert cere.ok("ask", "again") == "ok\n"


def test_a_read_only_state_folder_is_named_and_left_whole(cere, ollama, small_disk):
    conversation = cere.json("ask", "first")["conversation"]
    cere.ok("quit")
    wait_for(lambda: subprocess.run(["mount", "-o", "remount,ro", small_disk], check=False).returncode == 0)
    refused = cere.run("ask", "second")
    assert refused.returncode == 1
    assert "read-only" in refused.stderr.lower()
    assert "read-only" in cere.ok("doctor").lower()
    subprocess.run(["mount", "-o", "remount,rw", small_disk], check=True)
    assert cere.said(conversation, "user") == ["first"]


@pytest.mark.parametrize("offset", ["-400d", "+400d"])
@pytest.mark.parametrize("restarts", [False, True])
def test_order_and_drafts_hold_across_a_jump(cere, ollama, set_clock, offset, restarts):
    cere.ok("config", "set", "memory.enabled", "on")
    old = cere.json("ask", "walrus one")["conversation"]
    revision = cere.rpc("draft.set", conversation=old, text="before")["revision"]
    if restarts:
        cere.ok("quit")
    set_clock(offset)
    assert cere.rpc("draft.set", conversation=old, text="after", revision=revision)["revision"] != revision
    cere.rpc("conversation.send", conversation=old, text="walrus two")
    assert cere.settle(old) == "completed"
    new = cere.json("ask", "narwhal")["conversation"]
    assert cere.said(old, "user") == ["walrus one", "walrus two"]
    assert [each["id"] for each in cere.json("list")] == [new, old]
    assert {"walrus one", "walrus two"} <= {each["text"] for each in cere.json("memory", "recall", "walrus")}


def test_a_jump_ahead_rings_a_repeating_timer_once(cere, set_clock):
    due = cere.json("timer", "start", "2s", "--repeat")["dueAt"]
    with contextlib.closing(cere.connect()) as broker:
        broker.call("events.subscribe")
        set_clock("+400d")
        wait_for(lambda: broker.call("timer.list")[0]["dueAt"] > due + 399 * 86_400_000)
        assert [each["method"] for each in broker.backlog].count("timer.finished") == 1


def test_a_jump_back_prolongs_no_power_session(cere, ollama, set_clock):
    cere.ok("power", "start", "1m", cere.json("ask", "hello")["conversation"], "--computer")
    set_clock("-1d")
    assert cere.json("power")
    wait_for(lambda: not cere.json("power"), 90)
