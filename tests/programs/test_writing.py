"""Drafts, attachments and queued messages."""

import os

import pytest
from PIL import Image

from harness.profile import RpcError, wait_for


def copies(cere):
    return list((cere.state / "attachments").glob("*"))


def queue(cere, conversation):
    return cere.rpc("queue.get", conversation=conversation)


def test_a_draft_keeps_what_was_cleared_or_written_over(cere):
    long = "a thought that took a while to write"
    seen = cere.rpc("draft.set", conversation="", text=long)["revision"]
    cere.rpc("draft.set", conversation="", text=long + " more", revision=seen)
    assert cere.rpc("draft.get", conversation="")["earlier"] == []
    cere.rpc("draft.set", conversation="", text=long + " else", revision=seen)
    cere.rpc("draft.set", conversation="", text="")
    cere.kill_broker()
    assert cere.rpc("draft.get", conversation="")["earlier"] == [long + " else", long + " more"]
    cere.rpc("draft.set", conversation="", text="", forget=True)
    assert cere.rpc("draft.get", conversation="")["earlier"] == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_text_is_copied_as_utf8_and_the_copy_goes_with_the_attachment(cere, encoding):
    (cere.project / "née.txt").write_text("é漢字🙂", encoding=encoding)
    attachment = cere.rpc("draft.attach", conversation="", file=str(cere.project / "née.txt"))
    cere.kill_broker()
    assert cere.rpc("draft.get", conversation="")["attachments"] == [attachment]
    [copy] = copies(cere)
    assert (copy.read_bytes(), copy.stat().st_mode & 0o77) == ("é漢字🙂".encode(), 0)
    cere.rpc("draft.detach", conversation="", attachment=attachment["id"])
    assert copies(cere) == []


def test_a_file_that_cannot_be_sent_is_refused_by_name(cere, ollama):
    (cere.project / "big.log").write_bytes("é".encode() * 600_000)
    (cere.project / "huge.png").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(21 * 2**20))
    (cere.project / "tool.png").write_bytes(b"\x7fELF\0\xff")
    (cere.project / "empty.txt").touch()
    (cere.project / "folder").mkdir()
    os.mkfifo(cere.project / "pipe")
    cere.rpc("draft.set", conversation="", text="kept")
    causes = {"big.log": "1 MiB", "huge.png": "20 MiB", "tool.png": "neither", "empty.txt": "empty"}
    for name, cause in (causes | {"folder": "a folder", "pipe": "ordinary", "absent": "no such"}).items():
        with pytest.raises(RpcError, match=f"“{name}”.*{cause}"):
            cere.rpc("draft.attach", conversation="", file=str(cere.project / name))
    assert "“tool.png”" in cere.run("ask", "--attach", "tool.png", "look").stderr
    assert (cere.rpc("draft.get", conversation="")["text"], copies(cere), cere.json("list")) == ("kept", [], [])


@pytest.mark.parametrize("mebibytes", [[0] * 5, [11], [7, 7, 7]])
def test_a_plain_model_is_sent_no_image_past_its_limits(cere, ollama, mebibytes):
    names = [f"{number}.png" for number in range(len(mebibytes))]
    for name, size in zip(names, mebibytes, strict=True):
        (cere.project / name).write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(size * 2**20))
    done = cere.run("ask", "--provider", "ollama", *(f"--attach={name}" for name in names), "look")
    assert f"“{names[-1]}” was not sent: Ollama takes four images" in done.stderr
    assert (ollama.chats(), copies(cere)) == ([], [])


def test_an_agents_copies_go_when_its_turn_completes_and_stay_for_a_retry(cere, agent):
    (cere.project / "notes.txt").write_text("notes")
    ask = ("ask", "--provider", agent, "--trust", "--attach", "notes.txt")
    assert cere.run(*ask, cere.script("a", {"fail": "no"})).returncode == 1
    conversation = cere.json("list")[0]["id"]
    [attachment] = cere.json("transcript", conversation)[0]["attachments"]
    assert len(copies(cere)) == 1
    cere.rpc("conversation.send", conversation=conversation, text="again", attachments=[attachment["id"]])
    assert cere.settle(conversation) == "completed"
    wait_for(lambda: copies(cere) == [])
    assert "(attached: notes.txt)" in cere.ok("transcript", conversation)


def test_a_models_copies_stay_as_long_as_its_conversation(cere, ollama):
    Image.new("RGB", (4, 4)).save(cere.project / "dot.jpg")
    cere.run("ask", "--provider", "ollama", "--attach", "dot.jpg")
    [conversation] = cere.json("list")
    assert (conversation["title"], [copy.suffix for copy in copies(cere)]) == ("dot.jpg", [".jpeg"])
    cere.ok("delete", conversation["id"], "--yes")
    assert copies(cere) == []


def test_queued_messages_are_edited_and_then_sent_in_order(cere):
    cere.install_standin("codex")
    conversation = cere.begin("codex", cere.script("a", {"command": "make"}))
    approval = cere.next_approval()
    for text in ("one", "two", "three"):
        cere.rpc("queue.add", conversation=conversation, text=text)
    one, two, _ = queue(cere, conversation)["messages"]
    cere.rpc("queue.edit", conversation=conversation, id=one["id"], text="uno")
    cere.rpc("queue.edit", conversation=conversation, id=two["id"])
    cere.ok("approve", approval["id"])
    wait_for(lambda: cere.said(conversation, "user")[1:] == ["uno", "three"])
    cere.settle(conversation)
    cere.ok("quit")
    assert queue(cere, conversation)["messages"] == []


@pytest.mark.parametrize("ending", ["stop", "crash"])
def test_after_a_stop_or_a_restart_the_queue_waits_for_the_user(cere, ollama, ending):
    conversation = cere.begin("ollama", ollama.script("a", {"ending": "hang"}))
    (cere.project / "notes.txt").write_text("notes")
    cere.rpc("queue.add", conversation=conversation, text="next", files=[str(cere.project / "notes.txt")])
    cere.ok("stop", conversation) if ending == "stop" else cere.kill_broker()
    assert queue(cere, conversation)["held"]
    assert len(cere.said(conversation, "user")) == 1
    cere.rpc("queue.hold", conversation=conversation, held=False)
    wait_for(lambda: cere.said(conversation, "user")[1:] == ["next"])
    [sent] = [message for message in cere.json("transcript", conversation) if message["text"] == "next"]
    assert sent["attachments"][0]["name"] == "notes.txt"
