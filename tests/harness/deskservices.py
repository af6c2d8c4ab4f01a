"""Real desktop services of a test's own: a session bus, PipeWire, media players and a sway without input."""

import contextlib
import json
import os
import shutil
import subprocess
import tempfile
import wave
from pathlib import Path
from typing import Any

from .profile import BIN, Profile, wait_for
from .soundserver import SoundServer

# It starts no service by itself, so nothing of the machine's is ever reached.
BUS = """<busconfig><type>session</type><listen>unix:path={socket}</listen>
<policy context="default"><allow send_destination="*" eavesdrop="true"/><allow eavesdrop="true"/><allow own="*"/>
</policy></busconfig>"""


class Services:
    """Start them before the broker, which learns their addresses from its environment."""

    def __init__(self, cere: Profile) -> None:
        self.cere = cere
        self.processes: list[subprocess.Popen[bytes]] = []
        self.cleanup = contextlib.ExitStack()
        self.folder = cere.root / "services"
        self.folder.mkdir(mode=0o700)
        cere.env |= {"XDG_RUNTIME_DIR": str(self.folder), "XDG_DATA_DIRS": str(self.folder / "share")}

    def launch(self, *command: object, **options: Any) -> "subprocess.Popen[bytes]":
        quiet: dict[str, Any] = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        self.processes.append(subprocess.Popen([*map(str, command)], **quiet | {"env": self.cere.env} | options))
        return self.processes[-1]

    def run(self, *command: object) -> str:
        words = [*map(str, command)]
        return subprocess.run(words, env=self.cere.env, capture_output=True, text=True, check=False).stdout

    def start_bus(self) -> None:
        socket = self.folder / "bus"
        (self.folder / "bus.conf").write_text(BUS.format(socket=socket))
        self.launch("dbus-daemon", "--nofork", f"--config-file={self.folder / 'bus.conf'}")
        wait_for(socket.exists)
        self.cere.env["DBUS_SESSION_BUS_ADDRESS"] = f"unix:path={socket}"

    def bus_names(self) -> str:
        bus = "org.freedesktop.DBus"
        return self.run("dbus-send", "--print-reply", f"--dest={bus}", "/", f"{bus}.ListNames")

    def start_player(self, title: str, *, playing: bool) -> "subprocess.Popen[bytes]":
        """A real mpv, with two silent tracks."""
        track = self.folder / "silence.wav"
        if not track.exists():
            with wave.open(str(track), "wb") as sound:
                sound.setparams((1, 1, 8000, 0, "NONE", ""))
                sound.writeframes(b"\x80" * 8000 * 300)
        before = self.bus_names().count("org.mpris")
        options = ["--ao=null", "--vo=null", f"--pause={'no' if playing else 'yes'}", f"--force-media-title={title}"]
        player = self.launch("mpv", *options, track, track)
        wait_for(lambda: self.bus_names().count("org.mpris") > before)
        return player

    def start_sound(self) -> None:
        self.cleanup.callback(SoundServer(self.cere.root, runtime=self.folder).close)
        wait_for(lambda: "Volume" in self.run("wpctl", "get-volume", "@DEFAULT_AUDIO_SINK@"))
        # PipeWire 1.4 reports no change to the volume of an output that has never played.
        with wave.open(str(silence := self.folder / "first.wav"), "wb") as sound:
            sound.setparams((2, 2, 48000, 0, "NONE", ""))
            sound.writeframes(bytes(19200))
        self.run("timeout", 5, "pw-play", silence)

    def start_sway(self) -> None:
        folder = Path(self.cleanup.enter_context(tempfile.TemporaryDirectory(prefix="sway-")))
        (folder / "config").write_text("xwayland disable\noutput HEADLESS-1 resolution 800x600\n")
        address = {"SWAYSOCK": str(folder / "sway.sock"), "WAYLAND_DISPLAY": str(folder / "wayland-1")}
        headless = {"WLR_BACKENDS": "headless", "WLR_RENDERER": "pixman", "WLR_LIBINPUT_NO_DEVICES": "1"}
        env = {"PATH": "/usr/bin", "XDG_RUNTIME_DIR": str(folder), "SWAYSOCK": address["SWAYSOCK"], **headless}
        # Sway 1.7 does not run as root. An ordinary user's tests are root only inside their own namespace.
        command, user = ["sway", "-c", str(folder / "config")], {}
        if os.geteuid() == 0 and Path("/proc/self/uid_map").read_text().split()[2] == "1":
            command = ["unshare", "--map-user=1000", "--map-group=1000", *command]
        elif os.geteuid() == 0:
            shutil.chown(folder, "nobody")
            user = {"user": "nobody", "group": 65534, "extra_groups": []}
        self.launch(*command, env=env, **user)
        self.cere.env |= address
        wait_for(lambda: "HEADLESS-1" in self.run("swaymsg", "-t", "get_outputs"))

    def sway(self, what: str) -> Any:
        return json.loads(self.run("swaymsg", "-t", f"get_{what}"))

    def open_window(self, title: str) -> "subprocess.Popen[bytes]":
        env = self.cere.env | {"QT_QPA_PLATFORM": "wayland"}
        return self.launch(BIN.parent / "tests/click_target", title, env=env)

    def install_application(self, name: str, *lines: str) -> Path:
        entry = self.folder / "share/applications" / f"{name}.desktop"
        entry.parent.mkdir(parents=True, exist_ok=True)
        entry.write_text("\n".join(["[Desktop Entry]", "Type=Application", *lines, ""]))
        return entry

    def install_program(self, name: str, script: str) -> Path:
        """Puts a shell script first on the PATH."""
        program = self.cere.root / "bin" / name
        program.write_text(f"#!/bin/sh\n{script}\n")
        program.chmod(0o755)
        self.cere.env["PATH"] = f"{program.parent}:/usr/bin:/bin"
        return program

    def close(self) -> None:
        for process in reversed(self.processes):
            process.kill()
            process.wait()
        self.cleanup.close()
