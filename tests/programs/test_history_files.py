"""Claude Code's session files, as they lie on disk."""

import json
import uuid

import pytest


def row(name, parent, kind, content, **more):
    return {"type": kind, "uuid": name, "parentUuid": parent, "message": {"content": content}, **more}


def reply(name, parent, text):
    return row(name, parent, "assistant", [{"type": "text", "text": text}])


ROWS = [
    row("1", None, "user", "<command-name>/model</command-name>"),
    row("2", "1", "user", "Fix <b>it</b> é漢字🙂"),
    row("3", "2", "assistant", [{"type": "tool_use", "id": "t", "name": "Bash", "input": {"command": "make"}}]),
    row("4", "3", "user", [{"type": "tool_result", "tool_use_id": "t", "is_error": True, "content": "no rule"}]),
    reply("5", "4", "An answer that was rewound."),
    reply("6", "4", "The answer."),
    row("7", "6", "user", "A subagent's task", isSidechain=True),
    {"type": "system", "uuid": "8", "parentUuid": None, "logicalParentUuid": "6"},
    row("9", "8", "user", "A summary", isCompactSummary=True),
    row("10", "9", "user", "Thanks"),
]


@pytest.mark.parametrize(
    ("start", "line_end", "end"), [("", "\n", "\n"), ("\ufeff", "\r\n\r\n", ""), ("", "\n", '\n{"type": "us')]
)
def test_the_last_branch_is_imported_however_the_file_was_saved(cere, start, line_end, end):
    session = str(uuid.uuid4())
    path = cere.home / f".claude/projects/lantern/{session}.jsonl"
    path.parent.mkdir(parents=True)
    lines = (json.dumps(each | {"cwd": str(cere.project)}) for each in ROWS)
    path.write_bytes((start + line_end.join(lines) + end).encode())
    path.with_name(f"{uuid.uuid4()}.jsonl").write_text("")

    assert [(each["id"], each["title"]) for each in cere.json("history", "Claude Code")] == [
        (session, "Fix <b>it</b> é漢字🙂")
    ]
    conversation = cere.json("import", "claude", session, "--yes", "--trust")["id"]
    assert [(m["role"], m["text"], m["state"]) for m in cere.json("transcript", conversation)] == [
        ("user", "Fix <b>it</b> é漢字🙂", "completed"),
        ("tool", "make", "failed"),
        ("assistant", "The answer.", "completed"),
        ("user", "Thanks", "completed"),
    ]
