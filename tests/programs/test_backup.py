"""Backups, restores and the profiles that they keep."""

import contextlib
import hashlib
import itertools
import json
import resource
import shutil
import subprocess
import zipfile

import pytest

from harness.profile import BIN, wait_for
from harness.scripted_apis import ScriptedOpenAi


def ask(cere, text, *options):
    return cere.json("ask", "--provider", "ollama", text, *options)["conversation"]


def titles(cere):
    return sorted(each["title"] for each in cere.json("list"))


def holders(cere, text):
    return [str(path) for path in cere.state.rglob("*") if path.is_file() and text.encode() in path.read_bytes()]


def back_up(cere, *options, name="backup.zip"):
    file = cere.root / name
    cere.ok("backup", "create", str(file), *options)
    return file


def restore(cere, file):
    return cere.json("backup", "restore", str(file), "--yes")


def repacked(file, change, *, summed=False):
    with zipfile.ZipFile(file) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    members |= change(members)
    if summed:
        members["BLAKE2SUMS"] = "".join(
            f"{hashlib.blake2b(data).hexdigest()}  {name}\n" for name, data in members.items() if name != "BLAKE2SUMS"
        ).encode()
    other = file.with_name("other.zip")
    with zipfile.ZipFile(other, "w") as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return other.read_bytes()


def test_a_restore_brings_content_back_keeps_this_computer_and_replays_nothing(cere, ollama):
    (cere.project / "log.txt").write_text("attached words")
    first = ask(cere, "first", "--attach", "log.txt")
    cere.ok("note", "add", "old note")
    cere.ok("capsule", "set", "--goal", "old goal")
    busy = cere.begin("ollama", ollama.script("a", {"text": "half", "ending": "hang"}))
    wait_for(lambda: cere.said(busy) == ["half"])
    file = back_up(cere)
    assert cere.state_of(busy) == "working"
    assert file.stat().st_mode & 0o077 == 0
    with zipfile.ZipFile(file) as archive:
        archive.extractall(cere.root / "unpacked")
    subprocess.run(["b2sum", "--check", "--quiet", "BLAKE2SUMS"], cwd=cere.root / "unpacked", check=True)

    ask(cere, "later")
    cere.ok("note", "add", "new note")
    cere.ok("config", "set", "pet.size", "150")
    cere.ok("timer", "start", "1h", "tea")
    cere.ok("permissions", "admit")
    unconfirmed = cere.run("backup", "restore", str(file))
    assert "Conversations: 3 now, 2 afterwards" in unconfirmed.stderr
    assert "later" in titles(cere)

    requests = len(ollama.bodies("/api/chat"))
    kept = restore(cere, file)["kept"]
    assert "later" not in titles(cere)
    assert cere.state_of(busy) == "interrupted"
    assert [hit["conversation"] for hit in cere.json("search", "first")][:1] == [first]
    assert [path.read_text() for path in (cere.state / "attachments").iterdir()] == ["attached words"]
    assert [note["text"] for note in cere.json("note", "list")] == ["old note"]
    assert cere.json("capsule")["goal"] == "old goal"
    assert cere.json("config", "get", "pet.size") == 150
    assert cere.json("config", "get", "assistance.paused") is True
    assert str(cere.project) not in cere.ok("permissions", "--json")
    assert [timer["label"] for timer in cere.json("timer", "list")] == ["tea"]
    assert len(ollama.bodies("/api/chat")) == requests

    restore(cere, back_up(cere, "--from", kept, name="undo.zip"))
    assert "later" in titles(cere)
    assert cere.run("backup", "remove", "..", "--yes").returncode == 1
    cere.ok("backup", "remove", kept, "--yes")
    assert len(cere.json("backup", "kept")) == 1


def test_no_secret_or_temporary_text_is_in_a_backup_or_in_diagnostics(cere, ollama):
    with contextlib.closing(ScriptedOpenAi()) as api:
        api.connect(cere)
        cere.ok("config", "set", "memory.enabled", "on")
        cere.ok("config", "set", "telemetry.roots", json.dumps([str(cere.home)]))
        cere.ok("config", "set", "acp.agents", json.dumps(["qzagent = /bin/false --token qztoken"]))
        cere.ok("script", "save", "deploy", "--", "echo", "qzscript")
        ask(cere, "a qztemporary remark", "--temporary")
        ask(cere, "a qzordinary remark")
        wait_for(lambda: cere.json("memory", "recall", "qzordinary"))
        cere.ok("note", "add", "qznote")
        whole, bare = back_up(cere), back_up(cere, "--without-conversations", name="bare.zip")
        cere.ok("doctor", "--export", "report.txt", "--yes")
        report = cere.project / "report.txt"
        for file in whole, bare, report:
            for secret in api.key, "qzagent", "qztoken", "qzscript", "qztemporary", "telemetry.roots":
                assert secret.encode() not in file.read_bytes(), (file.name, secret)
        assert str(cere.root) not in report.read_text()
        assert b"qzordinary" in whole.read_bytes()
        assert b"qzordinary" not in bare.read_bytes()
        restore(cere, bare)
        assert titles(cere) == []
        assert cere.json("note", "list")[0]["text"] == "qznote"
        assert cere.json("providers", "openai")[0]["status"]["readiness"] == "ready"


def test_a_bad_backup_is_refused_with_its_cause_and_changes_nothing(cere, ollama):
    ask(cere, "first")
    file = back_up(cere)
    whole = file.read_bytes()
    middle = len(whole) // 2

    def manifest(**changes):
        return lambda old: {"manifest.json": json.dumps(json.loads(old["manifest.json"]) | changes).encode()}

    cases = [
        (whole[:middle], "cut short"),
        (whole[:middle] + bytes([whole[middle] ^ 1]) + whole[middle + 1 :], "altered"),
        (repacked(file, lambda old: {"cere.sqlite": old["cere.sqlite"].replace(b"first", b"worst")}), "altered"),
        (repacked(file, manifest(conversations=9)), "altered"),
        (repacked(file, lambda _: {"attachments/extra.txt": b""}), "altered"),
        (b"", "not a Cere backup"),
        (b"just text", "not a Cere backup"),
        (repacked(file, manifest(format="another")), "not a Cere backup"),
        (repacked(file, manifest(version=2), summed=True), "newer Cere"),
        (repacked(file, manifest(schema=999), summed=True), "newer Cere"),
        (repacked(file, lambda _: {"../escaped": b"x"}, summed=True), "../escaped"),
        (repacked(file, lambda _: {"cere.sqlite": b"no database" * 99}, summed=True), "damaged"),
    ]
    ask(cere, "later")
    broker = cere.broker_pid()
    for content, cause in cases:
        (cere.root / "bad.zip").write_bytes(content)
        refused = cere.run("backup", "restore", str(cere.root / "bad.zip"), "--yes")
        assert (refused.returncode, cause in refused.stderr) == (1, True), refused.stderr
    assert (cere.broker_pid(), titles(cere), cere.json("backup", "kept")) == (broker, ["first", "later"], [])
    assert not list(cere.root.rglob("escaped"))

    (cere.project / "thesis.txt").write_text("mine")
    assert "not an earlier backup" in cere.run("backup", "create", "thesis.txt").stderr


@pytest.mark.parametrize("action", ["create", "restore"])
def test_a_disk_that_refuses_to_write_changes_nothing(cere, ollama, action):
    ask(cere, "first")
    file = back_up(cere)
    before = file.read_bytes()
    ask(cere, "later")
    limited = cere.start(
        "backup", action, str(file), "--yes", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (9999, 9999))
    )
    complaint = limited.communicate()[1]
    assert limited.returncode == 1
    assert "could not" in complaint
    assert (file.read_bytes(), titles(cere)) == (before, ["first", "later"])
    assert not (cere.state / "scratch").exists()


@pytest.mark.parametrize("call", ["rename", "fsync"])
def test_a_kill_at_any_step_of_a_restore_leaves_one_whole_profile(cere, ollama, call):
    def grow(word):
        (cere.project / "log.txt").write_text(word)
        ask(cere, word, "--attach", "log.txt")
        cere.ok("memory", "add", f"note {word}")

    def content():
        attached = sorted(path.read_text() for path in (cere.state / "attachments").iterdir())
        return attached, cere.json("memory", "status")["notes"]

    cere.ok("config", "set", "memory.enabled", "on")
    grow("first")
    request = json.dumps({"file": str(back_up(cere))}).encode()
    grow("later")
    cere.ok("quit")
    shutil.copytree(cere.state, cere.root / "before")
    outcomes = []
    for step in itertools.count(1):
        shutil.rmtree(cere.state)
        shutil.copytree(cere.root / "before", cere.state)
        # The tracer kills it as it enters that system call for the nth time.
        command = ["strace", "-e", f"trace=/^{call}", "-e", f"inject=/^{call}:signal=KILL:when={step}"]
        command += [BIN / "cere-maintenance", "restore"]
        done = subprocess.run(command, input=request, env=cere.env, capture_output=True, timeout=30, check=False)
        found = titles(cere)
        assert found in (["first"], ["first", "later"])
        assert content() == (found, len(found))
        kept = [each["summary"].split(" ·")[0] for each in cere.json("backup", "kept")]
        assert kept == (["Conversations: 2"] if found == ["first"] else [])
        assert not {"scratch", "incoming"} & {path.name for path in cere.state.iterdir()}
        cere.ok("quit")
        outcomes.append(len(found))
        if done.returncode == 0:
            break
        assert done.returncode == -9, done.stderr
    assert outcomes == sorted(outcomes, reverse=True)
    assert outcomes[0] == 2
    assert outcomes[-4:] == [1] * 4


def test_an_older_backup_does_not_bring_forgotten_text_back(cere, ollama):
    cere.ok("config", "set", "memory.enabled", "on")
    cere.ok("memory", "add", "The kettle is blue.")
    ask(cere, "The vault phrase is qzvault.")
    said = wait_for(lambda: [each for each in cere.json("memory", "recall", "qzvault") if "qzvault" in each["text"]])
    file = back_up(cere)
    cere.ok("memory", "forget", said[0]["id"], "--yes", "--wait")
    newer = back_up(cere, name="newer.zip")
    registry = (cere.state / "memory-erasures.jsonl").read_text()
    assert "left out" in cere.ok("backup", "preview", str(file))
    assert restore(cere, file)["omitsContent"]
    assert holders(cere, "qzvault") == []
    assert not cere.json("memory", "recall", "qzvault")
    assert cere.json("memory", "recall", "kettle")
    assert (cere.state / "memory-erasures.jsonl").read_text() == registry
    assert not restore(cere, newer)["omitsContent"]
    assert len(titles(cere)) == 1


def test_deleting_and_forgetting_reach_kept_profiles(cere, ollama):
    cere.ok("config", "set", "memory.enabled", "on")
    doomed = ask(cere, "Delete qzdeleted soon.")
    ask(cere, "The vault phrase is qzvault.")
    wait_for(lambda: cere.json("memory", "recall", "qzvault"))
    file = back_up(cere)
    ask(cere, "Only the kept profile has qzkept.")
    ask(cere, "Again: The vault phrase is qzvault.")
    restore(cere, file)
    cere.ok("delete", doomed, "--yes")
    assert [path for path in holders(cere, "qzdeleted") if "/kept/" in path] == []
    said = next(each for each in cere.json("memory", "recall", "qzvault") if "qzvault" in each["text"])
    cere.ok("memory", "forget", said["id"], "--yes", "--wait")
    assert holders(cere, "qzvault") == []
    assert holders(cere, "qzkept")


def test_a_damaged_database_is_explained_and_can_be_restored_over(cere, ollama):
    ask(cere, "first")
    file = back_up(cere)
    cere.ok("quit")
    (cere.state / "cere.sqlite").write_bytes(b"not a database" * 1000)
    assert "cere backup restore" in cere.json("doctor")["findings"][0]["text"]
    assert "defaults" in restore(cere, file)["summary"]
    assert titles(cere) == ["first"]
    assert cere.json("backup", "kept")[0]["summary"].startswith("Unreadable")
