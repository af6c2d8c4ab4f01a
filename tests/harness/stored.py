"""./dev keep-profile: stores a profile and its backup as this version makes them, for later versions to open."""

import contextlib
import json
import tarfile
import tempfile
from pathlib import Path
from typing import Any

from .profile import ROOT, Profile
from .scripted_ollama import ScriptedOllama

STORED = ROOT / "tests/stored"
# A folder that every machine has.
PROJECT = Path("/usr")
THIS_COMPUTERS = [("config", "get", "assistant.name"), ("routine",), ("script",)]


def fill(cere: Profile, ollama: ScriptedOllama) -> None:
    cere.ok("config", "set", "memory.enabled", "on")
    cere.ok("config", "set", "assistant.name", "Wren")
    (notes := cere.root / "notes.txt").write_text("é漢字🙂\n")
    ollama.default = {"think": "Hmm.", "text": "Use **SQLite**.\n\n```sql\nSELECT 1;\n```"}
    conversation = cere.json("ask", "--provider", "ollama", "--attach", str(notes), "Which database for the heron?")[
        "conversation"
    ]
    cere.ok("folders", "add", "Plans")
    cere.rpc("conversation.configure", conversation=conversation, folder="Plans", pinned=True)
    cere.rpc(
        "bookmark.set",
        conversation=conversation,
        message=cere.json("transcript", conversation)[0]["id"],
        bookmarked=True,
    )
    cere.rpc("draft.set", conversation=conversation, text="And for the crane?")
    cere.ok("memory", "add", "The heron service listens on port 7001.")
    cere.ok("note", "add", "Feed the heron")
    cere.ok("task", "add", "Count the cranes")
    cere.ok("capsule", "set", "--goal", "Ship it")
    cere.ok("script", "save", "Nothing", "/usr/bin/true")
    cere.ok("routine", "save", "Morning", "timer 25m Focus")


def without(value: Any, names: set[str]) -> Any:
    if isinstance(value, list):
        return [without(each, names) for each in value]
    if isinstance(value, dict):
        return {name: without(each, names) for name, each in value.items() if name not in names}
    return value


def contents(cere: Profile) -> dict[str, Any]:
    """All that a user can read back, by the command that gives it."""
    [conversation] = [each["id"] for each in cere.json("list")]
    commands = [
        ("list",),
        ("transcript", conversation),
        ("search", "heron"),
        ("folders",),
        ("bookmarks",),
        ("note",),
        ("task",),
        ("capsule", "show"),
        ("memory", "list"),
        *THIS_COMPUTERS,
    ]
    found = {" ".join(command): cere.json(*command) for command in commands}
    found["draft"] = cere.rpc("draft.get", conversation=conversation)["text"]
    found["attachment"] = Path(found[f"transcript {conversation}"][0]["attachments"][0]["path"]).read_text()
    found["recall"] = cere.json("memory", "recall", "heron port")[0]["text"]
    # These depend on the machine.
    return dict(without(found, {"path", "reviewed"}))


def main() -> None:
    with (
        tempfile.TemporaryDirectory(prefix="cere-") as root,
        contextlib.closing(ScriptedOllama()) as ollama,
        contextlib.closing(Profile(Path(root))) as cere,
    ):
        cere.project = PROJECT
        cere.env["CERE_OLLAMA_HOST"] = ollama.url
        (folder := STORED / cere.ok("--version").split()[1]).mkdir(parents=True)
        fill(cere, ollama)
        cere.ok("restart")
        (folder / "contents.json").write_text(json.dumps(contents(cere), indent=1, ensure_ascii=False) + "\n")
        cere.ok("backup", "create", str(backup := cere.root / "backup.zip"))
        cere.ok("quit")
        with tarfile.open(folder / "profile.tar.xz", "w:xz") as archive:
            archive.add(cere.state, "state")
            archive.add(backup, backup.name)


if __name__ == "__main__":
    main()
