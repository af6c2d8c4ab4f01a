"""A private PipeWire whose only device is a null sink. Its monitor is the microphone."""

import array
import os
import subprocess
import threading
import time
from pathlib import Path

from .profile import wait_for

NULL_SINK = """
context.objects = [ { factory = adapter, args = {
    factory.name = support.null-audio-sink, node.name = loudspeaker, media.class = Audio/Sink, audio.position = [ MONO ]
} } ]
"""
# WirePlumber must find no hardware. Version 0.4 reads the Lua files, and 0.5 the other.
CONFIGURATION = {
    "pipewire/pipewire.conf.d/null.conf": NULL_SINK,
    "wireplumber/main.lua.d/90-enable-all.lua": 'load_module("metadata")\n'
    'default_access.properties["enable-flatpak-portal"] = false\ndefault_access.enable()\ndevice_defaults.enable()\n',
    "wireplumber/bluetooth.lua.d/90-enable-all.lua": "",
    "wireplumber/wireplumber.conf.d/none.conf": "wireplumber.profiles = { main = { hardware.audio = disabled, "
    "hardware.bluetooth = disabled, hardware.video-capture = disabled } }\n",
}


class SoundServer:
    def __init__(self, folder: Path, runtime: Path | None = None) -> None:
        runtime, configuration = runtime or folder / "sound", folder / "sound-configuration"
        runtime.mkdir(mode=0o700, exist_ok=True)
        for name, text in CONFIGURATION.items():
            (configuration / name).parent.mkdir(parents=True, exist_ok=True)
            (configuration / name).write_text(text)
        self.address = {"XDG_RUNTIME_DIR": str(runtime), "PULSE_SERVER": f"unix:{runtime}/pulse/native"}
        self.env = self.address | {
            "HOME": str(folder),
            "XDG_CONFIG_HOME": str(configuration),
            "PATH": "/usr/bin:/bin",
            "DBUS_SESSION_BUS_ADDRESS": "disabled:",
            "DBUS_SYSTEM_BUS_ADDRESS": "disabled:",
        }
        self.processes = [self.start("pipewire")]
        try:
            wait_for((runtime / "pipewire-0").exists)
            self.processes += [self.start("wireplumber"), self.start("pipewire-pulse")]
            wait_for(lambda: "loudspeaker" in self.ask("get-default-sink"))
        except TimeoutError:
            self.close()
            raise

    def start(self, *command: str) -> "subprocess.Popen[bytes]":
        return subprocess.Popen(command, env=self.env, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)

    def ask(self, *arguments: str) -> str:
        return subprocess.run(["pactl", *arguments], env=self.env, capture_output=True, text=True, check=False).stdout

    def streams(self, kind: str) -> int:
        """How many "sink-inputs" play, or "source-outputs" record."""
        return len(self.ask("list", "short", kind).splitlines())

    def close(self) -> None:
        while self.processes:
            process = self.processes.pop()
            process.terminate()
            process.communicate()


class Ear:
    """Notes when the sink is not silent, to 10 ms."""

    RATE = 16000

    def __init__(self, server: SoundServer) -> None:
        options = "--device=loudspeaker.monitor", f"--rate={self.RATE}", "--channels=1", "--latency-msec=10"
        self.process = server.start("pacat", "--record", "--format=s16le", *options)
        self.loud_at: list[float] = []
        self.heard_until = 0.0
        self.thread = threading.Thread(target=self.listen, daemon=True)
        self.thread.start()
        wait_for(lambda: self.heard_until)

    def listen(self) -> None:
        assert self.process.stdout
        while block := os.read(self.process.stdout.fileno(), 65536):
            self.heard_until = time.monotonic()
            if max(array.array("h", block[: len(block) // 2 * 2]), default=0) > 50:
                self.loud_at.append(self.heard_until)

    def is_silent(self) -> bool:
        return self.heard_until - max(self.loud_at, default=0) > 0.7

    def close(self) -> None:
        self.process.terminate()
        self.thread.join()
        self.process.communicate()
