"""What each released version stored must open whole."""

import json
import subprocess

import pytest

from harness.stored import PROJECT, STORED, THIS_COMPUTERS, contents


def as_far_as(found, expected):
    """`found` without the fields that have been added since."""
    if isinstance(found, dict) and isinstance(expected, dict):
        return {name: as_far_as(found.get(name), each) for name, each in expected.items()}
    if isinstance(found, list) and isinstance(expected, list) and len(found) == len(expected):
        return [as_far_as(*pair) for pair in zip(found, expected, strict=True)]
    return found


@pytest.mark.parametrize("version", sorted(each.name for each in STORED.iterdir()))
@pytest.mark.parametrize("member", ["state", "backup.zip"])
def test_it_opens_whole(cere, version, member):
    cere.project = PROJECT
    subprocess.run(
        ["tar", "-xf", STORED / version / "profile.tar.xz", "--no-same-owner", member], cwd=cere.root, check=True
    )
    expected = json.loads((STORED / version / "contents.json").read_text())
    if member == "backup.zip":
        cere.ok("backup", "restore", str(cere.root / member), "--yes")
        cere.ok("config", "set", "memory.enabled", "on")
        for command in THIS_COMPUTERS:
            del expected[" ".join(command)]
    assert as_far_as(contents(cere), expected) == expected
