"""Writes a long history straight into a profile's database, as years of use would have left it."""

import contextlib
import sqlite3
import time
from collections.abc import Iterable, Mapping

from .profile import Profile


def seed(profile: Profile, conversations: Mapping[str, Iterable[str]]) -> None:
    """Each conversation, by its id, has the texts as questions and replies in turn. It ends the broker."""
    profile.ok("status")
    profile.ok("quit")
    now = int(time.time() * 1000)
    with contextlib.closing(sqlite3.connect(profile.state / "cere.sqlite")) as database, database:
        for number, (name, texts) in enumerate(conversations.items()):
            database.execute(
                "INSERT INTO conversations (id, title, provider, project, model, effort, state, updated_at, memo)"
                " VALUES (?, ?, 'ollama', '', '', '', 'completed', ?, '{}')",
                (name, f"About {name}", now - number * 60_000),
            )
            database.executemany(
                "INSERT INTO messages (conversation, role, state, created_at, detail, text)"
                " VALUES (?, ?, 'completed', ?, '', ?)",
                ((name, ("user", "assistant")[index % 2], now, text) for index, text in enumerate(texts)),
            )
