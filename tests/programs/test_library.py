"""Organising, finding and deleting conversations."""

import contextlib
import random
import sqlite3

import pytest

from harness.profile import RpcError, wait_for
from harness.seeding import seed


def files_holding(cere, text):
    return [
        str(path.relative_to(cere.root))
        for folder in (cere.state, cere.runtime, cere.home, cere.root / "tmp")
        for path in folder.rglob("*")
        if path.is_file() and text.encode() in path.read_bytes()
    ]


def ids(rows, key="id"):
    return [row[key] for row in rows]


def ask(cere, *arguments):
    return cere.json("ask", "--provider", "ollama", *arguments)["conversation"]


def test_folders_pins_and_the_archive_last_and_filter(cere, ollama):
    first, second = ask(cere, "one"), ask(cere, "two")
    cere.ok("folders", "add", " Side  work ")
    assert "already" in cere.run("folders", "add", "side work").stderr
    cere.ok("organise", first, "--folder", "SIDE WORK", "--pin", "--title", "Renamed")
    cere.ok("organise", second, "--archive")
    cere.ok("folders", "rename", "side work", "Hobby")
    cere.ok("quit")

    assert ids(cere.json("list", "--folder", "hobby", "--pinned"), "title") == ["Renamed"]
    assert ids(cere.json("list", "--archived")) == [second]
    assert cere.json("list", "--project", str(cere.home)) == []
    assert ids(cere.json("list", "--project", ".")) == [second, first]
    cere.ok("folders", "delete", "Hobby")
    assert ids(cere.json("list"), "folder") == ["", ""]


def test_a_turn_that_nobody_watched_is_in_the_inbox(cere, ollama):
    ask(cere, "watched")
    unwatched = cere.begin("ollama", "unwatched")
    cere.settle(unwatched)
    assert ids(cere.json("list", "--unread")) == [unwatched]
    cere.ok("organise", unwatched, "--read")
    assert cere.json("list", "--unread") == []


def test_search_finds_text_as_people_type_it(cere, ollama):
    reply = "Use std::vector<int> in the Café, 東京都 に 🙂 a => b, naïve_name-2"
    conversation = ask(cere, "Plain title\n" + ollama.script("a", {"text": reply}))
    ask(cere, "京 and 東 apart, vector of int")
    for query in ("VECTOR<int>", "cafe", " CAFÉ  use ", "東京", "🙂", "=>", "naive_na", '"café"', "café?", "use vec"):
        assert ids(cere.json("search", query), "conversation") == [conversation], query
    assert cere.json("search", "plain tit")[0]["message"] == 0
    assert "Café" in cere.ok("search", "cafe")
    assert cere.json("search", "cafe absent") == []


def test_any_text_is_a_valid_query(cere, ollama):
    ask(cere, "something")
    pieces = [*"\"*()^:-'%\\\0aé\u0301🙂 {", " AND ", "NEAR"]
    chance = random.Random(1)
    with contextlib.closing(cere.connect()) as connection:
        for _ in range(300):
            query = "".join(chance.choices(pieces, k=chance.randrange(8)))
            assert isinstance(connection.call("conversation.search", text=query), list)
        assert connection.call("conversation.search", text="word " * 100_000) == []


def test_bookmarks_last_and_go_with_their_conversation(cere, ollama):
    conversation = ask(cere, "keep this")
    question = cere.json("transcript", conversation)[0]["id"]
    cere.rpc("bookmark.set", conversation=conversation, message=question, bookmarked=True)
    with pytest.raises(RpcError, match="no message"):
        cere.rpc("bookmark.set", conversation=ask(cere, "other"), message=question, bookmarked=True)
    cere.ok("quit")
    assert ids(cere.json("bookmarks"), "excerpt") == ["keep this"]
    assert ids(cere.json("transcript", conversation), "bookmarked") == [True, False]
    cere.ok("delete", conversation, "--yes")
    assert cere.json("bookmarks") == []


def test_a_transcript_is_read_forwards_and_backwards(cere, ollama):
    conversation = ask(cere, "0")
    for number in range(1, 4):
        cere.ok("ask", "--in", conversation, str(number))
    whole = ids(cere.json("transcript", conversation))
    later = cere.rpc("conversation.messages", conversation=conversation, after=whole[1], limit=3)
    assert (ids(later["messages"]), later["more"]) == (whole[2:5], True)
    earlier = cere.rpc("conversation.messages", conversation=conversation, before=whole[2], limit=3)
    assert (ids(earlier["messages"]), earlier["more"]) == (whole[:2], False)


def test_export_keeps_replies_as_markdown_and_tool_output_literal(cere, agent):
    prompt = cere.script("a", {"looked": "cat x", "output": "```\n# not a heading"}, {"say": "**done**"})
    conversation = cere.json("ask", "--provider", agent, "--trust", f"<b>_title_ {prompt}")["conversation"]
    exported = cere.ok("export", conversation)
    assert exported.startswith(r"# \<b\>\_title\_")
    assert "```\n# not a heading\n````\n" in exported
    assert exported.endswith("## Reply\n\n**done**\n\n")


def test_deleting_leaves_the_text_in_no_file(cere, ollama):
    secret = "zebraquokka"
    (cere.root / "notes.txt").write_text(secret)
    ollama.default = {"text": f"reply {secret} " * 40}
    doomed = ask(cere, secret, "--attach", str(cere.root / "notes.txt"))
    for number in range(6):
        ollama.default = {"text": f"filler{number} " * 300}
        kept = ask(cere, f"kept {number}")
        cere.ok("ask", "--in", doomed, f"{secret} {number}")
    cere.rpc("draft.set", conversation=doomed, text=f"a long draft about {secret}")
    cere.rpc("draft.set", conversation=doomed, text=secret[:5])
    assert cere.json("search", secret)

    cere.ok("delete", doomed, "--yes")
    assert files_holding(cere, secret[1:]) == []
    assert cere.json("search", secret) == []
    assert kept in ids(cere.json("search", "filler5"), "conversation")


def test_a_purge_that_a_reader_blocks_is_finished_at_the_next_start(cere, ollama):
    doomed = ask(cere, "zebraquokka")
    with contextlib.closing(sqlite3.connect(cere.state / "cere.sqlite")) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT count(*) FROM messages").fetchall()
        assert "traces" in cere.run("delete", doomed, "--yes").stderr
        cere.kill_broker()
    assert cere.json("list") == []
    wait_for(lambda: files_holding(cere, "ebraquokka") == [])


def test_a_temporary_conversation_never_touches_the_disk(cere, ollama):
    ollama.default = {"text": "about zebraquokka"}
    conversation = ask(cere, "--temporary", "zebraquokka?")
    cere.ok("ask", "--in", conversation, "more")
    assert ("user", "zebraquokka?") in ollama.chats()[-1]
    for key in (conversation, "temporary"):
        cere.rpc("draft.set", conversation=key, text="zebraquokka draft")
        assert cere.rpc("draft.get", conversation=key)["text"] == "zebraquokka draft"
    cere.rpc("queue.add", conversation=conversation, text="zebraquokka queued")
    wait_for(lambda: len(cere.said(conversation)) == 3)
    cere.settle(conversation)
    (cere.project / "a.txt").write_text("a")
    assert "temporary" in cere.run("ask", "--in", conversation, "--attach", "a.txt", "x").stderr
    ask(cere, ollama.script("stored", {"text": "ok"}))

    assert files_holding(cere, "zebraquokka") == []
    cere.ok("quit")
    assert files_holding(cere, "zebraquokka") == []
    assert conversation not in ids(cere.json("list"))


def test_a_long_history_is_listed_from_its_newest_and_whole_on_request(cere):
    seed(cere, {f"c{number}": ["hello"] for number in range(1100)})
    newest = cere.run("list")
    assert (len(newest.stdout.splitlines()), "--all" in newest.stderr) == (101, True)
    assert len(cere.ok("list", "--all").splitlines()) == 1101
    assert [each["id"] for each in cere.json("list")] == [f"c{number}" for number in range(1100)]
    assert [each["id"] for each in cere.json("overview")["entries"]] == [f"c{number}" for number in range(100)]
