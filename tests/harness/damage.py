"""Seeded damage to valid JSON, for parsers that can be reached only through a process or a socket."""

import copy
import json
import random
from collections.abc import Iterator
from typing import Any

ODD_VALUES: list[Any] = [
    *(None, True, False, 0, -1, 0.5, 2**31, 2**53, -(2**63), 2**63, 1e308, -1e308),
    *("", " ", "-1", "\0", "\ud83d", "é漢🙂\n", "%1 %2", "x" * 70_000),
    *([], [None], [[]], [1, "a", {}], {}, {"": {}}, {"type": "text"}),
]


def places_in(value: Any) -> Iterator[tuple[Any, Any]]:
    """Every container with each of its keys."""
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else []:
        yield value, key
        yield from places_in(value[key])


def damaged(value: Any, chance: random.Random) -> Any:
    """A copy in which one part is missing, odd, or taken from another place."""
    value = copy.deepcopy(value)
    if not (places := list(places_in(value))):
        return value
    (holder, key), (other, other_key) = chance.choice(places), chance.choice(places)
    match chance.randrange(5):
        case 0:
            del holder[key]
        case 1:
            holder[key] = copy.deepcopy(other[other_key])
        case _:
            holder[key] = chance.choice(ODD_VALUES)
    return value


def damaged_line(line: bytes, chance: random.Random) -> bytes:
    """One line in three, of those that end in a JSON object, is lost, repeated, cut or changed."""
    start, end = line.find(b"{"), line.rfind(b"}") + 1
    if start < 0 or chance.randrange(3):
        return line
    match chance.randrange(10):
        case 0:
            return b""
        case 1:
            return line * 2
        case 2:
            return line[: chance.randrange(end)] + line[end:]
    return line[:start] + json.dumps(damaged(json.loads(line[start:end]), chance)).encode() + line[end:]
