"""Real Piper through a private PipeWire. Times are taken at the sink, by a recorder on its monitor."""

import contextlib
import statistics
import subprocess
import time

from harness.profile import Profile, children_of, wait_for
from harness.realpiper import VOICE, install_piper
from harness.scripted_ollama import ScriptedOllama
from harness.soundserver import Ear, SoundServer
from harness.xdesktop import XDesktop
from measure import pss_mib, report

ROUNDS = 5
SENTENCE = "The quick check found nothing wrong with your latest change."
REST = " Each file was read twice, and `make test` passed.\n\n```c\nint main(void) { return 0; }\n```\n\n" * 1000
WINDING = (
    "After reading through the three modules that handle the settings page I found that the stored value is "
    "compared with its default before the migration has had any chance to run."
)
TEXTS = {
    "ten words": SENTENCE,
    "a 90 kB reply": SENTENCE + REST,
    "a reply that opens with 31 words": WINDING + REST,
}


def piper_alone(cere: Profile) -> float:
    piper = cere.state / "voice/piper"
    command = [str(piper / "runtime/.venv/bin/piper"), "-m", str(piper / "models" / VOICE / "model.onnx")]
    began = time.monotonic()
    subprocess.run([*command, "--output-raw"], input=SENTENCE.encode(), capture_output=True, env=cere.env, check=True)
    return (time.monotonic() - began) * 1000


def say_and_stop(cere: Profile, ear: Ear, text: str) -> tuple[float, float]:
    """Milliseconds from starting `cere say` to the first sound, and from starting `cere voice stop` to the last."""
    ear.loud_at.clear()
    began = time.monotonic()
    command = cere.start("say", "--", text)
    first = wait_for(lambda: ear.loud_at)[0]
    time.sleep(0.25)
    wait_for(lambda: time.monotonic() - ear.loud_at[-1] < 0.015)
    stopped = time.monotonic()
    cere.ok("voice", "stop")
    command.communicate()
    time.sleep(0.4)
    return (first - began) * 1000, (ear.loud_at[-1] - stopped) * 1000


def speech(cere: Profile, _desktop: XDesktop, _ollama: ScriptedOllama) -> None:
    with contextlib.closing(SoundServer(cere.root)) as sound, contextlib.closing(Ear(sound)) as ear:
        cere.env |= sound.address | {"ORT_DISABLE_TELEMETRY": "1"}  # For the baseline.
        install_piper(cere)
        alone = statistics.median(piper_alone(cere) for _ in range(3))
        baseline = f"`piper` for ten words: {alone:.0f} ms"
        report("First sound, engine not loaded", f"{say_and_stop(cere, ear, SENTENCE)[0]:.0f} ms", "", baseline)
        stops: list[float] = []
        for name, text in TEXTS.items():
            firsts, lasts = zip(*(say_and_stop(cere, ear, text) for _ in range(ROUNDS)), strict=True)
            stops += lasts
            report(f"First sound, {name}", f"{statistics.median(firsts):.0f} ms", f"under {alone / 2:.0f} ms", baseline)
        report(f"Stop to silence, worst of {len(stops)}", f"{max(stops):.0f} ms", "under 100 ms")

        broker = cere.broker_pid()
        worker = pss_mib(children_of(children_of(broker)[0])[0])
        cere.ok("config", "set", "voice.idleSeconds", "1")
        say_and_stop(cere, ear, SENTENCE)
        wait_for(lambda: not children_of(broker))
        report("Speech processes once idle", str(len(children_of(broker))), "0", f"loaded: {worker:.0f} MiB")
