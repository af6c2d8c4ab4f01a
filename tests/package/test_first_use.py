"""The installed package in a clean root, which has nothing of the build's."""

import contextlib
import os
import subprocess
from pathlib import Path

from harness import petchecks
from harness.controls import Controls
from harness.profile import Profile, wait_for
from harness.xdesktop import XDesktop


def test_from_nothing_to_an_approved_command_and_removal_keeps_the_data():
    (root := Path("/tmp/user")).mkdir()
    with contextlib.closing(XDesktop(root)) as x11, contextlib.closing(Profile(root)) as cere:
        cere.env |= x11.address
        cere.install_standin("claude")
        petchecks.show_pet(cere, x11)
        asking = cere.start(
            "ask", "--provider", "claude", "--trust", cere.script("a", {"command": "make"}, {"say": "built"})
        )
        x11.click(wait_for(lambda: petchecks.armed_allow_button(cere, x11)))
        assert asking.communicate()[0] == "built\n"

        ui = Controls(cere, x11)
        ui.open_workspace()
        ui.click("page:settings", "Companion")
        for key, value in {"addresses": '["127.0.0.1"]', "enabled": "on"}.items():
            cere.ok("config", "set", f"phone.{key}", value)
        assert cere.ok("phone", "pair").startswith("https://127.0.0.1")
        cere.ok("backup", "create", str(root / "backup.zip"))
        assert ".qml" not in (cere.runtime / "interface.log").read_text()
    subprocess.run(["dpkg", "--purge", "cere"], check=True, env=os.environ | {"PATH": "/usr/bin:/usr/sbin"})
    assert not Path("/usr/lib/cere").exists()
    assert (cere.state / "cere.sqlite").exists()
