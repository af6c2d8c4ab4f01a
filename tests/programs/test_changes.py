"""Checkpoints, undo, worktrees and completion, with a stand-in agent that really runs commands."""

import os
import random
from pathlib import Path

import pytest

from harness.linked import commit, git
from harness.profile import RpcError, wait_for


@pytest.fixture(autouse=True)
def _codex(cere):
    cere.install_standin("codex")


def turn(cere, command, *options):
    script = cere.script("turn", {"run": ["sh", "-c", command]})
    return cere.json("ask", "--provider", "codex", "--trust", *options, script)["conversation"]


def changed(cere, conversation):
    return {file["path"]: file["kind"] for file in cere.json("changes", conversation)["files"]}


def contents(folder, git_too=False):
    return {
        path: path.readlink() if path.is_symlink() else (path.read_bytes(), path.stat().st_mode)
        for path in folder.rglob("*")
        if (path.is_symlink() or path.is_file()) and (git_too or ".git" not in path.parts)
    }


def test_a_turn_is_shown_undone_and_redone_and_the_repository_is_left_alone(cere):
    odd = '-é "q"*\n.txt'
    files = {"clean": "a\nb\n", "dirty": "1\n", "idle": "1\n", "dir/gone": "x\n", "run": "", "dos": "a\r\n", odd: "o\n"}
    commit(cere, {**files, ".gitignore": "*.log\n", ".gitattributes": "dos text eol=crlf\n"})
    for name in "dirty", "idle":
        (cere.project / name).write_text("mine\n")
    before, repository = contents(cere.project), contents(cere.project / ".git", git_too=True)
    conversation = turn(
        cere,
        "echo c >> clean; echo 2 > dirty; rm -r dir; echo f > dir; chmod +x run; echo b > dos; echo p | tee ./-*; "
        r"mkdir new; printf '\0\1' > new/binary; ln -s clean link",
    )
    after = contents(cere.project)
    assert changed(cere, conversation) == {
        **dict.fromkeys(["clean", "dirty", "run", "dos", odd], "modified"),
        **dict.fromkeys(["dir", "new/binary", "link"], "added"),
        "dir/gone": "deleted",
    }
    diff = cere.ok("changes", conversation, "--diff")
    assert all(part in diff for part in ("-mine\n+2\n", " b\n+c\n", "A binary file"))
    assert "+1 -0" in cere.ok("changes", conversation)

    assert "--yes" in cere.run("undo", conversation).stderr
    assert contents(cere.project) == after
    cere.ok("undo", conversation, "--yes")
    assert contents(cere.project) == before
    cere.ok("undo", conversation, "--yes")
    assert contents(cere.project) == after
    assert contents(cere.project / ".git", git_too=True) == repository
    cere.ok("delete", conversation, "--yes")
    assert not list((cere.state / "checkpoints").iterdir())


def test_random_turns_undo_to_the_start(cere):
    chance = random.Random(12)
    commit(cere, dict.fromkeys("abc", "start\n"))
    moves = ["echo $$ >> {}", "rm -f {}", "git add -A", "git -c user.name=T -c user.email=t@t commit -qam x"]
    history, options = [], []
    for _ in range(5):
        history.append(contents(cere.project))
        steps = [chance.choice(moves).format(chance.choice("abcde")) for _ in range(5)]
        options = ["--in", turn(cere, "; ".join([*steps, "echo $$ >> e"]), *options)]
    for step in range(5, 0, -1):
        cere.ok("undo", options[1], "--step", str(step), "--yes")
        assert contents(cere.project) == history.pop()


def test_undo_refuses_a_later_edit_and_spares_ignored_and_large_files(cere):
    commit(cere, {"a": "1", "b": "1", ".gitignore": ".env\n"})
    (cere.project / ".env").write_text("secret")
    conversation = turn(cere, "echo 2 > a; echo 2 > b; : > .gitignore; truncate -s 9M big; touch \"$(printf '\\377')\"")
    assert set(changed(cere, conversation)) == {"a", "b", ".gitignore", "big", "\ufffd"}
    (cere.project / "a").write_text("mine")
    assert "changed since" in cere.run("undo", conversation, "--yes").stderr
    assert (cere.project / "b").read_text() == "2\n"
    cere.ok("undo", conversation, "--yes", "--partly")
    assert [(cere.project / name).read_text() for name in ("a", "b", ".env")] == ["mine", "1", "secret"]
    assert (cere.project / "big").exists()


def test_undo_refuses_a_folder_that_another_conversation_worked_in(cere):
    commit(cere, {"a": "1"})
    other = cere.begin("codex", cere.script("wait", {"command": "ls"}))
    cere.next_approval()
    conversation = turn(cere, "echo 2 > a")
    cere.ok("stop", other)
    for each in conversation, other:
        assert "Another conversation" in cere.run("undo", each, "--yes").stderr


def test_no_repository_no_commit_and_mid_rebase(cere):
    conversation = turn(cere, "echo 1 > a")
    assert "not in a Git repository" in cere.run("changes", conversation).stderr
    assert "not in a Git repository" in cere.run("ask", "--provider", "codex", "--trust", "--worktree", "hi").stderr
    git(cere, "init", "-q")
    assert "no commit" in cere.run("ask", "--provider", "codex", "--trust", "--worktree", "hi").stderr
    assert changed(cere, turn(cere, "echo 2 > a", "--in", conversation)) == {"a": "modified"}

    for content in "123":
        commit(cere, {"a": content})
    git(cere, "rebase", "--onto", "HEAD~2", "HEAD~1", check=False)
    turn(cere, "echo solved > a", "--in", conversation)
    cere.ok("undo", conversation, "--yes")
    assert "<<<<<<<" in (cere.project / "a").read_text()


def test_a_temporary_conversation_writes_no_checkpoint_and_old_ones_make_room(cere):
    commit(cere, {"a": "1"})
    turn(cere, "echo 2 > a", "--temporary")
    assert not (cere.state / "checkpoints").exists()
    cere.ok("config", "set", "checkpoints.megabytes", "1")
    first, second = (turn(cere, f"head -c 700000 /dev/zero > {name}") for name in "bc")
    assert (changed(cere, first), changed(cere, second)) == ({}, {"c": "added"})


def test_a_worktree_keeps_work_apart_and_is_not_removed_with_work_in_it(cere):
    commit(cere, {"a": "1"})
    conversation = turn(cere, "echo 2 > a; echo 3 > b", "--worktree")
    folder = Path(cere.json("worktree", conversation)["folder"])
    assert ((cere.project / "a").read_text(), (folder / "a").read_text()) == ("1", "2\n")
    [entry] = cere.json("overview")["entries"]
    assert (entry["project"], entry["branch"]) == (str(cere.project), f"cere/{conversation}")
    assert "worktree" in cere.run("delete", conversation, "--yes").stderr

    git(cere, "commit", "-qam", "Change a", folder=folder)
    refused = cere.run("worktree", conversation, "--remove")
    assert "Uncommitted: b" in refused.stdout
    assert "Change a" in refused.stdout
    (folder / "c").touch()
    stale = cere.run("worktree", conversation, "--remove", "--discard", refused.stderr.split()[-1][:-1])
    assert folder.exists()
    cere.ok("worktree", conversation, "--remove", "--discard", stale.stderr.split()[-1][:-1])
    assert not folder.exists()
    assert "cere/" not in git(cere, "branch")


def test_a_merged_worktree_is_removed_unasked(cere):
    commit(cere, {"a": "1"})
    conversation = turn(cere, "echo 2 > a; git -c user.name=T -c user.email=t@t commit -qam x", "--worktree")
    git(cere, "merge", f"cere/{conversation}")
    cere.ok("worktree", conversation, "--remove")
    cere.ok("delete", conversation, "--yes")


def test_files_complete_by_name(cere):
    commit(cere, {"src/Wick.cpp": "", "wick/main.c": "", "old wick.txt": "", ".gitignore": "*.o\n"})
    for name in "wick.o", "a-wick":
        (cere.project / name).touch()
    offers = cere.rpc("conversation.complete", word="@wick", provider="codex", project=os.fspath(cere.project))
    assert [offer["text"] for offer in offers] == ["@src/Wick.cpp", "@a-wick", '@"old wick.txt"', "@wick/main.c"]


def test_an_idle_conversation_cannot_be_steered(cere):
    with pytest.raises(RpcError, match="not in the middle"):
        cere.rpc("conversation.steer", conversation=turn(cere, "true"), text="left")


def test_plan_limits_are_kept(cere, agent):
    codex = {"primary": {"usedPercent": 42, "windowDurationMins": 300, "resetsAt": 4_000_000_000}}
    claude = {"rateLimitType": "five_hour", "utilization": 0.42, "resetsAt": 4_000_000_000}
    frames = {
        "codex": {"method": "account/rateLimits/updated", "params": {"rateLimits": codex}},
        "claude": {"type": "rate_limit_event", "rate_limit_info": claude},
    }
    cere.begin(agent, cere.script("a", {"frame": frames[agent]}))
    assert wait_for(lambda: cere.json("quota")) == [
        {"provider": agent, "window": "5 hours", "usedPercent": 42, "resetsAt": 4_000_000_000_000}
    ]
