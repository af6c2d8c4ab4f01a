"""Project memory through its commands: import, recall and forgetting."""

import contextlib
import json
import os
import shutil
import signal
import sqlite3
import time
from pathlib import Path

import pytest

from harness.memory import Memory, marker
from harness.profile import RpcError, is_alive, wait_for


@pytest.fixture
def memory(cere):
    return Memory(cere)


def apart(*texts):
    """Rows that are a day apart, so that none is another's neighbour."""
    return [{"id": f"r{at}", "time": f"2025-03-{at + 1:02}T12:00:00Z", "text": text} for at, text in enumerate(texts)]


def test_it_starts_off_and_costs_no_file(cere):
    refused = cere.run("memory", "add", "a note")
    assert "memory.enabled true" in refused.stderr
    assert cere.json("memory", "status")["enabled"] is False
    assert not list(cere.state.glob("memory*"))


def test_turning_it_off_closes_the_file_and_deletes_nothing(cere, memory):
    kept = memory.add("Releases are tagged on Fridays.")
    memory.set("enabled", "false")
    assert "Memory is off" in cere.run("memory", "recall", "releases").stderr
    assert [item["id"] for item in cere.json("memory", "list")] == [kept]
    folder = Path(f"/proc/{cere.broker_pid()}/fd")
    wait_for(lambda: not any("memory.sqlite" in os.path.realpath(each) for each in folder.iterdir()))
    memory.set("enabled", "true")
    assert memory.recall("when is a release tagged?") == ["Releases are tagged on Fridays."]


def test_a_note_survives_a_kill_and_stays_in_its_project(cere, memory):
    memory.add("The staging database is called heron.")
    cere.kill_broker()
    assert memory.recall("staging databases") == ["The staging database is called heron."]
    assert memory.recall("Which colour do penguins like?") == []
    home = cere.project
    cere.project = cere.home
    assert memory.recall("staging database") == []
    cere.project = cere.home / "link"
    cere.project.symlink_to(home)
    assert memory.recall("staging database")


def test_it_finds_the_text_of_developers(memory):
    sought = {
        "max_retry_count": "We raised maxRetryCount to five.",
        "HTTPServer": "The http_server module owns the sockets.",
        "E0502": "rustc stopped with error[E0502] in the borrow checker.",
        "E0499": "rustc stopped with error[E0499] in the borrow checker.",
        "net/pool.rs": "The leak was in src/net/pool.rs:88.",
        "db/pool.rs": "The lock is in src/db/pool.rs.",
        "3.40.1": "SQLite 3.40.1 has that fault.",
        "--no-verify": "Never commit with --no-verify.",
        "C++": "The engine is C++ throughout.",
        "auth": "Authentication moved to the gateway.",
        "Welche Datenbanken nutzen wir fur die Grosse?": "Die Größe der Datenbank wächst.",
        "deploiement": "Le déploiement échoue le lundi.",
        "какие миграции": "Мы отложили миграцию до весны.",
        "数据库": "我们决定把数据库迁移到新服务器。",
        "キャッシュ": "ビルドのキャッシュを毎晩削除します。",
        "배포": "배포는 금요일에 하지 않습니다.",
    }
    memory.load(apart(*sought.values()))
    assert {query: memory.call("recall", text=query)["items"][0]["text"] for query in sought} == sought
    assert memory.recall("¿Dónde está la biblioteca de la ciudad?") == []


def test_an_answer_is_found_by_its_question_and_a_day_by_its_date(memory):
    talk = ["Which queue should we pick?", "NATS, it is small.", "Fine."]
    rows = [
        {"id": at, "speaker": "AB"[at % 2], "time": "2024-05-02 10:00", "text": text} for at, text in enumerate(talk)
    ]
    memory.load(rows + apart("Lunch was good."))
    assert memory.recall("queue")[:2] == talk[:2]
    assert memory.recall("What happened on 1 March 2025?") == ["Lunch was good."]
    assert memory.call("recall", text="NATS")["items"][0]["source"] == "1"


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        (b'{"id": "b", "text": "cut', "JSON object"),
        (b'{"id": "b", "text": "\xff"}', "UTF-8"),
        (b'{"id": "b"}', '"text"'),
        (b'{"text": "words"}', '"id"'),
        (b'{"id": "b", "text": "words", "time": "01/02/2024"}', "ISO 8601"),
        (b'{"id": "a", "text": "other words"}', "earlier line"),
    ],
)
def test_a_bad_row_is_named_and_nothing_is_imported(cere, memory, line, complaint):
    refused = cere.run("memory", "import", "-", piped=b'{"id": "a", "text": "walrus"}\n\n' + line + b"\n")
    assert refused.returncode == 1
    assert "line 3" in refused.stderr
    assert complaint in refused.stderr
    assert memory.recall("walrus") == []


def test_a_file_from_windows_imports_once_and_exports_whole(cere, memory):
    path = cere.root / "rows.jsonl"
    path.write_bytes(b'\xef\xbb\xbf{"id": "a", "text": "walrus", "localOnly": true}\r\n\r\n{"id": "b", "text": "seal"}')
    assert cere.json("memory", "import", str(path)) == {"rows": 2, "skipped": 0}
    assert cere.json("memory", "import", str(path)) == {"rows": 0, "skipped": 2}
    memory.state("api", "hasVersion", "2")
    cere.ok("memory", "export", str(path))
    assert cere.json("memory", "import", str(path)) == {"rows": 0, "skipped": 3}

    def content():
        items = [(each["text"], each["localOnly"], each["role"], each["time"]) for each in cere.json("memory", "list")]
        return items, [fact["text"] for fact in cere.json("memory", "facts")]

    before = content()
    cere.project = cere.home
    cere.ok("memory", "import", str(path))
    assert content() == before


def test_forgetting_previews_then_purges_every_file(cere, memory):
    markers = [marker(at) for at in range(600)]
    memory.load(
        [{"id": at, "text": f"Row {at} is about {markers[at // 2] if at % 2 else 'gulls'}."} for at in range(1200)]
    )
    doomed = [str(at) for at in range(1, 1200, 2)]
    preview = cere.run("memory", "forget", *doomed)
    assert "600 passages" in preview.stderr
    assert memory.traces(markers)
    assert cere.json("memory", "forget", *doomed, "--yes", "--wait")["purged"]
    assert memory.traces(markers) == []
    assert memory.recall(markers[0]) == []
    assert memory.call("status")["passages"] == 600
    assert "nothing with the id" in cere.run("memory", "forget", "1", "--yes").stderr


def test_an_older_backup_brings_nothing_back(cere, memory):
    secret = memory.add(f"The door code is {marker(1)}.")
    memory.add("The door is green.")
    cere.ok("quit")
    shutil.copytree(cere.state / "memory", cere.root / "backup")
    cere.ok("memory", "forget", secret, "--yes", "--wait")
    cere.ok("quit")
    shutil.rmtree(cere.state / "memory")
    shutil.copytree(cere.root / "backup", cere.state / "memory")
    assert memory.recall("door") == ["The door is green."]
    wait_for(lambda: memory.call("status")["erasures"][0]["purged"])
    assert memory.traces([marker(1)]) == []

    cere.ok("quit")
    registry = cere.state / "memory-erasures.jsonl"
    registry.write_text('{"erasure": "cut sh')
    memory.recall("door")
    assert json.loads(registry.read_text())["ids"] == [secret]


def test_a_kill_at_any_moment_leaves_it_whole_or_purged(cere, memory):
    memory.load([{"id": at, "text": f"Filler number {at}."} for at in range(500)])
    for attempt, delay in enumerate([0, 0.001, 0.002, 0.004, 0.008, 0.016, 0.032]):
        word = marker(attempt)
        target = memory.add(f"Keep {word} safe.")
        pid = cere.broker_pid()
        with contextlib.closing(cere.connect()) as connection:
            params = {"project": str(cere.project), "ids": [target]}
            connection.socket.sendall(
                json.dumps({"id": 1, "method": "memory.forget", "params": params}).encode() + b"\n"
            )
            time.sleep(delay)
            os.kill(pid, signal.SIGKILL)
        wait_for(lambda: not is_alive(pid))  # noqa: B023
        registry = cere.state / "memory-erasures.jsonl"
        was_listed = registry.exists() and target in registry.read_text()
        assert bool(memory.recall(word)) != was_listed
        if was_listed:
            wait_for(lambda: memory.call("status")["erasures"][0]["purged"])
            assert memory.traces([word]) == []


def test_a_blocked_purge_is_reported_and_goes_on_while_memory_is_off(cere, memory):
    target = memory.add(f"Keep {marker(2)} safe.")
    with contextlib.closing(sqlite3.connect(cere.state / "memory" / "memory.sqlite")) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM observations").fetchall()
        assert "not yet purged" in cere.run("memory", "forget", target, "--yes", "--wait").stderr
        memory.set("enabled", "false")
        cere.kill_broker()
    cere.ok("status")
    wait_for(lambda: not list(cere.state.glob("*.purge-due")))
    assert memory.traces([marker(2)]) == []


def test_facts_are_recalled_through_the_graph_and_corrected_by_revision(memory):
    memory.state("checkout", "dependsOn", "ledger", objectType="component")
    old = memory.state("ledger", "hasVersion", "7")
    assert "ledger has version 7" in memory.recall("checkout")
    inspected = next(fact for fact in memory.call("graph")["facts"] if fact["id"] == old)["revision"]
    claim = {
        "subject": "ledger",
        "subjectType": "component",
        "predicate": "hasVersion",
        "object": "8",
        "quote": "Now 8.",
    }
    memory.call("state", claim=claim, corrects=old, revision=inspected)
    with pytest.raises(RpcError, match="changed since"):
        memory.call("state", claim=claim, corrects=old, revision=inspected)
    items = {item["text"]: item for item in memory.call("recall", text="ledger version")["items"]}
    assert "ledger has version 8" in items
    assert "ledger has version 7" not in items
    assert items["ledger hasVersion 7"]["outdated"]


def test_a_foreign_file_is_left_alone_and_chat_goes_on(cere, ollama):
    path = cere.state / "memory" / "memory.sqlite"
    path.parent.mkdir(parents=True)
    path.write_bytes(b"not a database, " * 100)
    Memory(cere)
    assert "damaged" in cere.run("memory", "add", "a note").stderr
    asked = cere.run("ask", "What did we decide about caching?")
    assert (asked.returncode, bool(ollama.chats())) == (0, True)
    assert "without memory" in asked.stderr
    assert path.read_bytes() == b"not a database, " * 100
