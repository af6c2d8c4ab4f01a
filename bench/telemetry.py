"""What the shell hooks add to a prompt, and what a flood does to the broker."""

import contextlib
import multiprocessing
import re
import statistics
import subprocess
import time

from harness.profile import BIN, Connection, Profile, wait_for
from harness.scripted_ollama import ScriptedOllama
from harness.shells import SHELLS, Reporter, Shell, enable, write_startup
from harness.xdesktop import XDesktop
from measure import activity, p99, pss_mib, report

ROUNDS, CALLS = 15, 200
# Each shell times a loop by its own clock. The hooks are made to see a new command each time.
LOOPS = {
    "bash": "a=$EPOCHREALTIME; for i in {1..%d}; do %s; done; echo took $a $EPOCHREALTIME",
    "zsh": "a=$EPOCHREALTIME; for i in {1..%d}; do %s; done; echo took $a $EPOCHREALTIME",
    "fish": "set a (date +%%s.%%N); for i in (seq %d); %s; end; echo took $a (date +%%s.%%N)",
}
HOOKS = {
    "bash": "_cere_count=0 _cere_history=$((HISTCMD - 1)); _cere_prompt",
    "zsh": "_cere_preexec make; _cere_prompt",
    "fish": "set _cere_seq 0; emit fish_postexec make",
}
NOTHING = {"bash": ":", "zsh": ":", "fish": "true"}


def microseconds(shell: Shell, name: str, body: str) -> float:
    start, end = re.findall(r"took ([\d.]+) ([\d.]+)", shell.run(LOOPS[name] % (CALLS, body)))[0]
    return (float(end) - float(start)) / CALLS * 1e6


def shell_hooks(cere: Profile, _desktop: XDesktop, _ollama: ScriptedOllama) -> None:
    enable(cere, "commands")
    for name in SHELLS:
        write_startup(cere, name, "zmodload zsh/datetime" if name == "zsh" else "")
        with contextlib.closing(Shell(cere, name)) as shell:
            bodies = NOTHING[name], HOOKS[name], "/bin/true"
            rounds = [[microseconds(shell, name, body) for body in bodies] for _ in range(ROUNDS)]
        loop, hook, process = (statistics.median(column) for column in zip(*rounds, strict=True))
        baseline = f"/bin/true: {process - loop:.0f} µs"
        report(f"The {name} hook, per prompt", f"{hook - loop:.0f} µs", "a fifth of /bin/true", baseline)


def send_events(cere: Profile) -> None:
    shell, began = Reporter(cere), time.monotonic()
    for batch in range(1480):
        time.sleep(max(0, began + batch * 15 / 1480 - time.monotonic()))
        shell.send(*(shell.line(status=1, command=f"make -j4 part{batch} TOKEN=secret") for _ in range(100)))


def git(cere: Profile, *arguments: str) -> None:
    identity = ["-c", "user.name=Bench", "-c", "user.email=bench@example.invalid"]
    subprocess.run(["git", *identity, *arguments], env=cere.env, cwd=cere.project, capture_output=True, check=True)


def churn_files(cere: Profile) -> None:
    for turn in range(6):
        git(cere, "checkout", ("one", "two")[turn % 2])
        for number in range(1000):
            (cere.project / "node_modules" / f"{turn}-{number}.js").write_text("ignored")
        time.sleep(1)


def round_trip_ms(connection: Connection) -> float:
    time.sleep(0.005)
    began = time.perf_counter()
    connection.call("setting.get", key="telemetry.enabled")
    return (time.perf_counter() - began) * 1000


def telemetry_flood(cere: Profile, _desktop: XDesktop, _ollama: ScriptedOllama) -> None:
    git(cere, "init")
    for branch in "one", "two":
        git(cere, "checkout", "-b", branch)
        for number in range(4096):
            path = cere.project / f"part{number % 128}" / f"{number}.c"
            path.parent.mkdir(exist_ok=True)
            path.write_text(branch)
        git(cere, "add", ".")
        git(cere, "commit", "-m", branch)
    (cere.project / "node_modules").mkdir()
    probed = cere.root / "loop-delays"
    cere.env |= {"LD_PRELOAD": str(BIN.parent / "bench/libloop_probe.so"), "CERE_LOOP_PROBE": str(probed)}
    broker = cere.broker_pid()
    del cere.env["LD_PRELOAD"]
    enable(cere, "commands")
    with contextlib.closing(cere.connect()) as connection:
        settled = time.monotonic_ns()
        quiet = [round_trip_ms(connection) for _ in range(400)]
        began = time.monotonic_ns()
        context = multiprocessing.get_context("fork")
        loads = [context.Process(target=load, args=[cere]) for load in (send_events, churn_files)]
        for load in loads:
            load.start()
        delays: list[float] = []
        peak = 0.0
        while any(load.is_alive() for load in loads):
            delays += [round_trip_ms(connection) for _ in range(50)]
            peak = max(peak, pss_mib(broker))
    ended = time.monotonic_ns()
    status = cere.json("telemetry", "status")
    cere.ok("quit")
    ticks = [[int(field) for field in line.split()] for line in probed.read_text().splitlines()]
    idle, flooded = (
        p99([late / 1e6 for at, late in ticks if start < at < end]) for start, end in [(settled, began), (began, ended)]
    )
    report("Flood: shell events lost, of 148,000", str(148_000 - status["received"]), "0")
    report("Flood: the broker's peak PSS", f"{peak:.1f} MiB", "35 MiB")
    report("Flood: the event loop's delay, p99", f"{flooded:.2f} ms", "2 ms", f"No flood: {idle:.2f} ms")
    report("Flood: a request's round trip, p99", f"{p99(delays):.2f} ms", "", f"No flood: {p99(quiet):.2f} ms")
    broker = cere.broker_pid()
    wait_for(lambda: cere.json("telemetry", "status")["watches"])
    time.sleep(2)
    report("Wake-ups in 10 s at rest, with no probe", str(activity(broker, 10)[1]), "0")
