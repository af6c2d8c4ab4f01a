"""Notes, the calculator, timers that pause and repeat, routines and profiles."""

import contextlib
import random
import sqlite3
import time

import pytest

from harness.profile import RpcError

ANSWERS = {
    "2 + 3 * 4": "14",
    "0.1 + 0.2 - 0.3": "0",
    "-2^2": "-4",
    "2 ** 3 ^ 2": "512",
    "2^63 + 1": "9223372036854775809",
    "(1 + 2) × 3 ÷ 4 =": "2.25",
    "0xFF mod 16": "15",
    "SQRT(16) + sin(pi) + log2(8)": "7",
    "1 mile to KM": "1.609344 km",
    "12 in in cm": "30.48 cm",
    "32°F to c": "0 °C",
    "90 m to hours": "1.5 h",
    "(2 * 512) MiB in GiB": "1 GiB",
    "1e3 m/s to km/h": "3600 km/h",
    "1 US gallon to litres": "3.785411784 l",
}
REFUSALS = {
    "1 / 0": "zero",
    "2 +": "missing",
    "(2": r"“\)”",
    "2 3": "“3”",
    "1,5 + 1": "comma",
    "50 % 3": "percent",
    "sqrt(-1)": "sqrt",
    "9^9^9": "too large",
    "foo(2)": "“foo”",
    "1 gallon to l": "“gallon” is ambiguous. Write US gal or UK gal",
    "5 mb to B": "“mb” is ambiguous",
    "1 kg to km": "measures mass",
    "1 smoot to m": "“smoot”",
}


def test_sums_and_conversions(cere):
    assert cere.ok("calc", "-5", "+", "2") == "-3\n"
    with contextlib.closing(cere.connect()) as broker:
        assert {text: broker.call("calculator.evaluate", text=text) for text in ANSWERS} == ANSWERS
        for text, cause in REFUSALS.items():
            with pytest.raises(RpcError, match=cause):
                broker.call("calculator.evaluate", text=text)


def test_random_sums_agree_with_python(cere):
    chance = random.Random(11)

    def term(depth):
        if depth == 0:
            number = chance.randint(-9, 9)
            return str(number), number
        (left, x), (right, y), (last, z) = (term(chance.randrange(depth)) for _ in range(3))
        return chance.choice([(f"({left} - {right}*{last})", x - y * z), (f"({left}-{right} + {last})", x - y + z)])

    with contextlib.closing(cere.connect()) as broker:
        for text, value in (term(3) for _ in range(150)):
            assert broker.call("calculator.evaluate", text=text) == str(value), text


def test_two_editors_of_a_note_get_a_conflict(cere):
    note = cere.json("note", "add", "first", "words")["id"]
    task = cere.json("task", "add", "ship")["id"]
    cere.ok("note", "edit", note.upper(), "mine", "--revision", "1")
    assert "changed elsewhere" in cere.run("note", "edit", note, "theirs", "--revision", "1").stderr
    assert "revision" in cere.run("note", "edit", note, "blind").stderr
    assert "no text" in cere.run("note", "add", " ").stderr
    cere.ok("task", "done", task)
    cere.kill_broker()
    assert [each["text"] for each in cere.json("note")] == ["mine"]
    assert "[x] ship" in cere.ok("task")
    cere.ok("task", "remove", task)
    assert cere.json("task") == []


def test_timers_pause_and_repeat_across_a_long_absence(cere):
    paused = cere.json("timer", "start", "10m", "bread")["id"]
    left = cere.json("timer", "pause", paused)["pausedWith"]
    due = cere.json("timer", "start", "1h", "stretch", "--repeat")["dueAt"]
    cere.ok("quit")
    with contextlib.closing(sqlite3.connect(cere.state / "cere.sqlite")) as database, database:
        database.execute("UPDATE timers SET due_at = due_at - 5 * 3600000")
    timers = {each["label"]: each for each in cere.json("timer", "list")}
    assert (timers["bread"]["pausedWith"], timers["bread"]["finished"]) == (left, False)
    assert (timers["stretch"]["dueAt"], timers["stretch"]["finished"]) == (due, False)
    before = time.time() * 1000
    assert before - 1 <= cere.json("timer", "resume", paused)["dueAt"] - left <= time.time() * 1000

    with contextlib.closing(cere.connect()) as broker:
        broker.call("events.subscribe")
        cere.ok("timer", "start", "2s", "beat", "--repeat")
        rings = (event["params"]["dueAt"] for event in broker.events() if event["method"] == "timer.finished")
        assert (next(rings) - next(rings)) % 2000 == 0


def test_a_routine_runs_only_as_previewed_and_its_timers_can_be_undone(cere):
    marker = cere.root / "ran"
    cere.ok("script", "save", "mark", "--", "touch", str(marker))
    cere.ok("timer", "start", "1h", "mine")
    assert "Step 2" in cere.run("routine", "save", "Bad", "timer 5m", "dance").stderr
    cere.ok("routine", "save", "Morning", " TIMER 25m Deep work\r\n", "profile focus", "script mark")
    assert "1. Start a timer for 25:00 Deep work" in cere.run("routine", "run", "morning").stderr
    review = cere.json("routine", "preview", "morning")["review"]
    cere.ok("script", "save", "mark", "--", "touch", "-a", str(marker))
    with pytest.raises(RpcError, match="not what was previewed"):
        cere.rpc("routine.run", name="morning", review=review)
    assert not marker.exists()
    cere.ok("routine", "run", "morning", "--yes")
    assert (marker.exists(), cere.ok("profile"), len(cere.json("timer"))) == (True, "focus\n", 2)
    assert cere.json("routine", "undo", "morning") == 1
    assert [timer["label"] for timer in cere.json("timer")] == ["mine"]

    cere.ok("script", "save", "fails", "--", "false")
    cere.ok("routine", "save", "Morning", "script fails", "timer 5m")
    assert "Step 1 failed" in cere.run("routine", "run", "Morning", "--yes").stderr
    assert len(cere.json("timer")) == 1


def test_leaving_a_profile_puts_back_what_the_user_has_not_changed(cere):
    def values():
        return [cere.json("config", "get", f"pet.{key}") for key in ("quiet", "roams", "onTop", "reducedMotion")]

    cere.ok("config", "set", "pet.roams", "on")
    cere.ok("profile", "Presentation")
    assert values() == [True, False, False, True]
    cere.ok("profile", "focus")
    cere.ok("config", "set", "pet.reducedMotion", "on")
    cere.kill_broker()
    assert (cere.ok("profile"), values()) == ("focus\n", [True, False, True, True])
    cere.ok("profile", "normal")
    assert (cere.ok("profile"), values()) == ("normal\n", [False, True, True, True])
