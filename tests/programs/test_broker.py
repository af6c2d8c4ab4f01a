import contextlib
import json
import os
import resource
import select
import sqlite3
import stat
from concurrent.futures import ThreadPoolExecutor

import pytest

from harness.documents import generated_pages
from harness.profile import Connection, RpcError, wait_for


def stored_pieces(cere):
    with contextlib.closing(sqlite3.connect(f"file:{cere.state}/cere.sqlite?mode=ro", uri=True)) as database:
        return "".join(text for (text,) in database.execute("SELECT text FROM message_pieces ORDER BY start"))


def test_clients_that_start_together_share_one_broker(cere):
    with ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(lambda _: cere.broker_pid(), range(8)))) == 1


def test_its_files_are_private(cere, ollama):
    cere.state.mkdir(mode=0o755)
    cere.ok("ask", "hello")
    for path in [cere.state, cere.runtime, *cere.state.iterdir(), *cere.runtime.iterdir()]:
        assert stat.S_IMODE(path.stat().st_mode) & 0o077 == 0, path


def test_a_second_runtime_folder_cannot_share_the_state(cere):
    cere.ok("status")
    first, cere.env["CERE_RUNTIME_DIR"] = cere.env["CERE_RUNTIME_DIR"], str(cere.root / "other")
    assert "another runtime folder" in cere.run("status").stderr
    cere.env["CERE_RUNTIME_DIR"] = first


def test_a_kill_keeps_the_streamed_text_and_replays_nothing(cere, ollama):
    text = "one two three four five six"
    prompt = ollama.script("a", {"text": text, "delay": 0.2, "ending": "hang"})
    with cere.start("ask", "--json", prompt) as asking:
        wait_for(lambda: ollama.bodies("/api/chat") and stored_pieces(cere) == text)
        cere.kill_broker()
        reply = json.load(asking.stdout)
    assert (reply["state"], reply["text"], asking.returncode) == ("interrupted", text, 1)
    transcript = cere.json("transcript", reply["conversation"])
    assert [(m["text"], m["state"]) for m in transcript] == [(prompt, "completed"), (text, "interrupted")]
    assert len(ollama.bodies("/api/chat")) == 1


@pytest.mark.parametrize(
    ("line", "code", "cause"),
    [
        (b"{not json", -32700, "Not valid JSON"),
        (b"[1, 2]", -32600, "one JSON object"),
        (b'{"id": 1, "method": "nothing"}', -32601, "no method"),
        (
            b'{"id": 1, "method": "conversation.list", "params": {"limit": 0}}',
            -32602,
            "params.limit: expected an integer from 1 to 1000",
        ),
        (b'{"id": 1, "method": "conversation.list", "params": {"limt": 1}}', -32602, "params.limt"),
        (b'{"id": 1, "method": "conversation.get", "params": [1]}', -32602, "expected an object"),
        (b"x" * 9_000_000, -32600, "8 MiB"),
    ],
    ids=range(7),
)
def test_a_bad_request_gets_its_cause_and_the_connection_goes_on(cere, line, code, cause):
    with contextlib.closing(cere.connect()) as connection:
        connection.socket.sendall(b"\r\n" + line + b"\r\n")
        error = connection.read()["error"]
        assert error["code"] == code
        assert cause in error["message"]
        assert connection.call("broker.status")["conversations"] == 0


def damage(path):
    content = bytearray(path.read_bytes())
    content[4096:12288] = b"\xff" * 8192
    path.write_bytes(content)


def execute(statement):
    def change(path):
        with contextlib.closing(sqlite3.connect(path)) as database:
            database.execute(statement)

    return change


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (damage, "damaged"),
        (lambda path: path.write_text("no database, just text\n" * 50), "damaged"),
        (execute("PRAGMA user_version = 9999"), "newer Cere"),
        (execute("PRAGMA application_id = 7"), "another program"),
    ],
)
def test_an_unusable_database_is_left_untouched(cere, ollama, spoil, cause):
    cere.ok("ask", "hello")
    cere.ok("quit")
    path = cere.state / "cere.sqlite"
    spoil(path)
    before = path.read_bytes()
    done = cere.run("list")
    assert done.returncode == 1
    assert cause in done.stderr
    assert str(path) in done.stderr
    assert path.read_bytes() == before


def test_a_full_disk_refuses_a_message_and_keeps_a_reply_until_there_is_room(cere):
    cere.install_standin("codex")
    conversation = cere.begin("codex", cere.script("a", {"command": "ls"}, {"say": "word " * 5000}))
    approval, broker = cere.next_approval(), cere.broker_pid()
    resource.prlimit(broker, resource.RLIMIT_FSIZE, (1, resource.RLIM_INFINITY))
    cere.ok("approve", approval["id"])

    assert cere.settle(conversation) == "completed"
    assert "is full" in cere.json("status")["broker"]["problems"][0]["message"]
    with pytest.raises(RpcError, match=r"is full.*was not sent"):
        cere.rpc("conversation.send", conversation=conversation, text="more")
    assert cere.said(conversation) == ["word " * 5000]

    resource.prlimit(broker, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY, resource.RLIM_INFINITY))
    wait_for(lambda: not cere.json("status")["broker"]["problems"])
    cere.kill_broker()
    assert cere.said(conversation) == ["word " * 5000]
    assert cere.said(conversation, "user") == ["[[a]]"]


def test_a_page_and_the_events_after_it_add_up_exactly(cere, ollama):
    text = " ".join(map(str, range(1500)))
    conversation = cere.begin("ollama", ollama.script("a", {"text": text, "delay": 0.001}))
    wait_for(lambda: cere.said(conversation))
    with contextlib.closing(cere.connect()) as connection:
        connection.call("events.subscribe", conversation=conversation)
        reply = connection.call("conversation.messages", conversation=conversation)["messages"][-1]
        connection.backlog.clear()
        events = connection.events()
        while reply["state"] == "working":
            event = next(events)["params"]
            reply = {"text": reply["text"] + event.get("text", ""), "state": event.get("state", "working")}
    assert reply["text"] == text


def test_a_subscriber_that_reads_nothing_is_dropped_and_slows_no_turn(cere, ollama):
    with contextlib.closing(cere.connect()) as stalled:
        stalled.call("events.subscribe")
        assert len(cere.ok("ask", ollama.script("a", {"text": ("x" * 99_999 + " ") * 200}))) == 20_000_001
        hang_up = select.poll()
        hang_up.register(stalled.socket, select.POLLHUP)
        assert hang_up.poll(30_000)


def test_long_lists_come_whole_through_their_pages(cere):
    with contextlib.closing(cere.connect()) as connection:
        made = [connection.call("conversation.create", provider="ollama")["id"] for _ in range(1100)]
    cere.ok("quit")
    assert [conversation["id"] for conversation in cere.json("list")] == made[::-1]


def test_a_deleted_conversation_is_in_no_file(cere, ollama):
    conversation = cere.json("ask", "marker-kingfisher")["conversation"]
    cere.rpc("draft.set", conversation=conversation, text="marker-kingfisher")
    assert "--yes" in cere.run("delete", conversation).stderr
    cere.ok("delete", conversation, "--yes")
    assert not [path for path in cere.state.iterdir() if b"kingfisher" in path.read_bytes()]


@pytest.mark.skipif(os.getuid() != 0, reason="only root can pose as another user")
def test_another_user_is_not_served(cere):
    cere.ok("status")
    for path in cere.root, cere.runtime, cere.runtime / "broker.sock":
        path.chmod(0o777)
    try:
        os.seteuid(65534)
    except OSError:
        pytest.skip("this namespace has one user")
    try:
        stranger = Connection(cere.runtime / "broker.sock")
    finally:
        os.seteuid(0)
    with contextlib.closing(stranger), pytest.raises(ConnectionError):
        stranger.call("broker.status")


def test_the_schema_and_the_settings_page_have_not_drifted(cere):
    for path, content in generated_pages(cere).items():
        assert path.read_text() == content, f"run ./dev docs to regenerate {path.name}"
