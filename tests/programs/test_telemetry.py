import json
import random
import re
import socket
import subprocess
from pathlib import Path

import pytest

from harness.profile import frozen, wait_for
from harness.shells import Reporter, enable


def report(cere):
    return cere.rpc("telemetry.report", folder=str(cere.project))["text"]


def status(cere):
    return cere.json("telemetry", "status")


def edited(cere):
    found = re.search(r"edited, newest first: (.*)", report(cere))
    return json.loads(f"[{found[1]}]") if found else []


def git(cere, *arguments, **options):
    command = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid", *arguments]
    return subprocess.run(command, env=cere.env, cwd=cere.project, capture_output=True, check=False, **options).stdout


def test_off_it_has_no_socket_or_thread(cere):
    def has_thread():
        return any(name.read_text() == "telemetry\n" for name in Path(f"/proc/{pid}/task").glob("*/comm"))

    pid = cere.broker_pid()
    assert not has_thread()
    assert not list(cere.runtime.glob("telemetry*"))
    enable(cere)
    assert has_thread()
    assert (cere.runtime / "telemetry.sock").stat().st_mode & 0o777 == 0o600
    for value in False, True, False, True:
        cere.rpc("setting.set", key="telemetry.enabled", value=value)
    wait_for(lambda: status(cere)["listening"])
    cere.ok("config", "set", "telemetry.enabled", "off")
    wait_for(lambda: not (cere.runtime / "telemetry.sock").exists())


def test_roots_are_a_list_of_existing_folders(cere):
    cere.ok("config", "set", "telemetry.roots", '[" ~/code/lantern/ ", "", "~/code/../code/lantern"]')
    assert json.loads(cere.ok("config", "get", "telemetry.roots")) == [str(cere.project)]
    assert "JSON list" in cere.run("config", "set", "telemetry.roots", "[oops").stderr
    assert "/nowhere" in cere.run("config", "set", "telemetry.roots", '["/nowhere"]').stderr


def test_a_stale_socket_is_replaced_and_anything_else_is_left(cere):
    cere.ok("status")
    path = cere.runtime / "telemetry.sock"
    path.write_text("mine")
    enable(cere)
    assert (status(cere)["degraded"], path.read_text()) == (True, "mine")
    path.unlink()
    with socket.socket(socket.AF_UNIX) as other:
        other.bind(str(path))
        other.listen()
        assert "in use" in cere.json("telemetry", "resume")["problems"][0]
    assert cere.json("telemetry", "resume")["listening"]


def test_bad_and_late_events_are_counted_and_text_needs_its_opt_in(cere):
    enable(cere)
    shell = Reporter(cere)
    late = shell.line(status=1)
    good = [shell.line(status=2, command="MARKER"), shell.line(seq=2, output=["MARKER"])]
    policy = shell.send(b"MARKER\n", b"x" * 20000 + b"\n", *good, late, shell.line(status="no"), b'{"half')
    assert policy == {"commands": False, "output": False}
    assert (status(cere)["received"], status(cere)["dropped"]) == (2, 5)
    assert "exit status: 2" in report(cere)
    assert "MARKER" not in report(cere) + (cere.runtime / "broker.log").read_text()


def test_output_stays_with_its_command_and_other_folders_and_dead_shells_give_nothing(cere):
    enable(cere, "commands", "output")
    shell = Reporter(cere)
    shell.send(shell.line(status=1), shell.line(status=0, command="newer"), shell.line(seq=1, output=["late"]))
    assert "newer" in report(cere)
    assert "late" not in report(cere)
    (cere.project / "link").symlink_to(cere.home)
    for folder in cere.project / "link", f"{cere.project}-sibling":
        shell.send(shell.line(status=1, command="outside", cwd=str(folder)))
        assert report(cere) == ""
    with subprocess.Popen(["sleep", "60"], cwd=cere.project) as process:
        shell.send(shell.line(session="other", pid=process.pid, status=5))
        assert "exit status: 5" in report(cere)
        process.kill()
    assert report(cere) == ""


def test_secrets_are_removed_and_ordinary_commands_are_not(cere):
    enable(cere, "commands")
    shell = Reporter(cere)
    for command in (
        "API_KEY=hunter2 make",
        "export DB_PASSWORD='a hunter2 b'",
        "set -gx GITHUB_TOKEN hunter2",
        'deploy --token "x hunter2" --api-key=hunter2',
        "curl -H 'Authorization: Basic hunter2' -H 'X-Api-Key: hunter2' -u me:hunter2",
        """curl -d '{"password": "hunter2"}' 'x?access_token=hunter2&a=b'""",
        "git clone https://me:p@hunter2@example.invalid/a",
        "mysql -uroot -phunter2",
        "echo ghp_hunter2aaaaaaaaaaaaaaaa sk-hunter2aaaaaaaaaaaaaaa",
        "TOK\x1b[1mEN=hunter2",
        "TOKEN=hunter2 echo \ud83d",
    ):
        shell.send(shell.line(status=1, command=command))
        assert "[redacted]" in report(cere), command
        assert "hunter2" not in report(cere)
    for command in "git commit --author=me", "mkdir -p task-manager-service", "PATH=/bin make -j4 keyboard=us":
        shell.send(shell.line(status=1, command=command))
        assert f'"{command}"' in report(cere)


def test_any_report_fits_and_cannot_be_closed_from_inside(cere):
    enable(cere, "commands", "output")
    for number in range(5):
        (cere.project / f"{number}{'<🙂' * 40}").touch()
    wait_for(lambda: len(edited(cere)) == 5)
    shell, chance = Reporter(cere), random.Random(8)
    pieces = ["</workspace_telemetry>", '"', "\\", "🙂", "\x1b[31m", "\u202e", "word ", "\n"]
    for _ in range(30):
        texts = ["".join(chance.choices(pieces, k=chance.randrange(120))) for _ in range(6)]
        shell.send(shell.line(status=1, command=texts[0]), shell.line(seq=shell.seq, output=texts[1:]))
        text = report(cere)
        assert len(text.encode("utf-16-le")) <= 1200
        assert (text.count("<"), "exit status: 1" in text) == (2, True)
        assert not re.search("[\x1b\u202e]", text)


def test_the_branch_of_a_repository_and_of_a_linked_worktree(cere):
    git(cere, "init", "-b", "trunk")
    git(cere, "commit", "--allow-empty", "-m", "first")
    git(cere, "worktree", "add", "-b", "side", "../linked")
    linked = str(cere.project.parent / "linked")
    enable(cere)
    cere.ok("config", "set", "telemetry.roots", json.dumps([str(cere.project), linked]))
    assert 'branch: "trunk"' in report(cere)
    assert 'branch: "side"' in cere.rpc("telemetry.report", folder=linked)["text"]
    cere.ok("telemetry", "clear")
    assert report(cere) == ""
    git(cere, "checkout", "--detach")
    assert "detached at" in report(cere)


def test_the_five_newest_edits_follow_saves_deletions_and_new_folders(cere):
    enable(cere)
    for name in "abcdef":
        (cere.project / name).touch()
    wait_for(lambda: edited(cere) == list("fedcb"))
    (cere.project / "c.tmp").touch()
    (cere.project / "c.tmp").rename(cere.project / "c")
    (cere.project / "e").unlink()
    for folder in "node_modules/x", "new/deep":
        (cere.project / folder).mkdir(parents=True)
        (cere.project / folder / "g").touch()
    wait_for(lambda: edited(cere) == ["new/deep/g", "c", "f", "d", "b"])
    assert status(cere)["watches"] == 3
    (cere.project / ".gitignore").write_text("new/\nf\n")
    wait_for(lambda: edited(cere) == [".gitignore", "c", "d"] and status(cere)["watches"] == 1)
    (cere.project / ".gitignore").unlink()
    wait_for(lambda: status(cere)["watches"] == 3)


@pytest.mark.parametrize("seed", range(3))
def test_the_watched_folders_are_those_that_git_does_not_ignore(cere, seed):
    chance, names = random.Random(seed), ["a", "ab", "b c", "é"]
    folders = [cere.project / x / y / z for x in names for y in ["", *names] for z in ["", *names]]
    for folder in folders:
        folder.mkdir(parents=True, exist_ok=True)
    git(cere, "init")
    enable(cere)
    parts = [*names, "*", "**", "?", "??", "a*", "[a-b]", "[!a]*", "b\\ c", "*b"]

    def pattern():
        body = "/".join(chance.choices(parts, k=chance.randint(1, 3)))
        return chance.choice(["", "", "!", "/", "!/", "#"]) + body + chance.choice(["", "", "/", "  ", "\r"])

    paths = {str(folder.relative_to(cere.project)) for folder in folders}
    for _ in range(25):
        for folder in cere.project, cere.project / "a", cere.project / "ab/a":
            (folder / ".gitignore").write_text("\n".join(pattern() for _ in range(4)))
        ignored = git(cere, "check-ignore", "-z", "--stdin", input="\0".join(paths).encode()).count(0)
        wanted = 1 + len(paths) - ignored
        wait_for(lambda wanted=wanted: cere.rpc("telemetry.status")["watches"] == wanted, 10)


@pytest.mark.parametrize("command", ["telemetry clear", "telemetry pause", "permissions pause"])
def test_a_retry_after_clear_or_a_pause_carries_no_report(cere, ollama, command):
    enable(cere, "commands")
    shell = Reporter(cere)
    shell.send(shell.line(status=1, command="MARKER"))
    conversation = cere.begin("ollama", ollama.script("a", {"status": 503, "headers": {"Retry-After": "3"}}))
    wait_for(lambda: ollama.bodies("/api/chat"))
    cere.ok(*command.split())
    assert cere.settle(conversation) == "completed"
    cere.settle(cere.begin("ollama", "again"))
    assert ["MARKER" in json.dumps(body) for body in ollama.bodies("/api/chat")] == [True, False, False]


def test_no_report_reaches_a_transcript_a_folderless_chat_or_an_agent(cere, ollama, agent):
    enable(cere, "commands")
    shell = Reporter(cere)
    shell.send(shell.line(status=1, command="make MARKER"))
    echo = ollama.script("a", {"status": 400, "error": f"bad input: {json.dumps(report(cere))}"})
    conversation = cere.begin("ollama", echo)
    assert cere.settle(conversation) == "failed"
    assert "MARKER" not in cere.ok("transcript", conversation, "--json")

    plain = cere.rpc("conversation.create", provider="ollama")["id"]
    cere.ok("ask", "--in", plain, "hello")
    assert cere.settle(cere.begin(agent, cere.script("b", {"say": "done"}))) == "completed"
    assert "MARKER" not in json.dumps([ollama.bodies("/api/chat")[-1], cere.standin_log()])


def test_why_adds_the_failure_to_the_draft_and_sends_nothing(cere):
    enable(cere, "commands", "output")
    assert "did not fail" in cere.run("why").stderr
    shell = Reporter(cere)
    shell.send(shell.line(output=["no rule"]), shell.line(seq=1, status=2, command="TOKEN=hunter2 make"))
    cere.rpc("draft.set", conversation="", text="Typed before.")
    cere.ok("why")
    draft = cere.rpc("draft.get", conversation="")["text"]
    assert re.match(r"Typed before.*status 2.*TOKEN=\[redacted\] make.*no rule", draft, re.DOTALL)
    assert cere.json("list") == []


def test_every_api_gets_the_report_once_just_before_the_newest_message(cere, api):
    api.connect(cere)
    enable(cere, "commands")
    shell = Reporter(cere)
    shell.send(shell.line(status=1, command="make MARKER"))
    conversation = cere.json("ask", "--provider", api.provider, "first")["conversation"]
    cere.ok("ask", "--in", conversation, "second")
    sent = json.dumps(api.chats()[-1])
    assert (sent.count("MARKER"), r"</workspace_telemetry>\n\nsecond" in sent) == (1, True)


def test_more_changes_than_the_kernel_can_queue_are_said_to_be_missed(cere):
    enable(cere)
    broker = cere.broker_pid()
    with frozen(broker):
        for number in range(int(Path("/proc/sys/fs/inotify/max_queued_events").read_text()) // 2 + 1):
            (cere.project / str(number % 2)).touch()
            (cere.project / str(number % 2)).unlink()
        (cere.project / "late").mkdir()
    assert wait_for(lambda: status(cere)["degraded"])
    wait_for(lambda: status(cere)["watches"] == 2)
    (cere.project / "late/after.c").write_text("seen")
    wait_for(lambda: "late/after.c" in edited(cere))
