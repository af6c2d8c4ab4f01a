"""Several agents at once: a hook call, a checkpoint and completion in a large repository, and the overview."""

import contextlib
import re
import statistics
import subprocess
import time

from harness.controls import Controls
from harness.linked import IdleClaude, commit, git
from harness.profile import Profile, wait_for
from harness.scripted_ollama import ScriptedOllama
from harness.xdesktop import XDesktop
from measure import elapsed_ms, median_ms, p99, report, scheduling

FILES = 50_000
LIVE = 50


def agent_hook(cere: Profile, _desktop: XDesktop, _ollama: ScriptedOllama) -> None:
    with contextlib.closing(IdleClaude(cere)) as agent:
        command = agent.hooks["PostToolUse"][0]["hooks"][0]["command"]

        def through_shell(line: str, size: int) -> float:
            event = b'{"tool_name":"Read","tool_response":"%s"}' % (b"x" * size)
            return median_ms(lambda: subprocess.run(["sh", "-c", line], input=event, env=cere.env, check=True), 41)

        for kilobytes in 1, 100:
            ours, baseline = (through_shell(line, kilobytes * 1000) for line in (command, "cat >/dev/null"))
            report(f"A hook call with {kilobytes} kB", f"{ours:.1f} ms", "15 ms", f"`cat`: {baseline:.1f} ms")


def large_repository(cere: Profile, _desktop: XDesktop, _ollama: ScriptedOllama) -> None:
    """A checkpoint is timed as what a turn takes longer, until the agent's first word, with one than without."""
    cere.install_standin("codex")
    commit(cere, {f"part{n % 40}/unit{n % 1000}/file_{n}.c": f"{n % 100}\n" for n in range(FILES)})
    time.sleep(1.1)
    git(cere, "status")  # Files as new as the index would be read again each time.
    for number in range(20):
        (cere.project / f"draft{number}.c").write_text("int draft;\n" * 500)
    conversation = cere.json("ask", "--provider", "codex", "--trust", "hello")["conversation"]

    with contextlib.closing(cere.connect()) as broker:
        broker.call("events.subscribe", conversation=conversation)

        def until_first_word() -> None:
            broker.call("conversation.send", conversation=conversation, text="again")
            next(e for e in broker.events() if e["params"].get("role") == "assistant")

        def turn_ms(megabytes: str) -> float:
            cere.ok("config", "set", "checkpoints.megabytes", megabytes)
            taken = elapsed_ms(until_first_word)
            cere.settle(conversation)
            return taken

        ours = statistics.median(turn_ms("1024") - turn_ms("0") for _ in range(7))
        status = median_ms(lambda: git(cere, "status"))
        report("A checkpoint, 50,000 files", f"{ours:.0f} ms", "Twice the baseline", f"`git status`: {status:.0f} ms")

        words = iter(["@", "@f", "@file_4", "@unit77", "@file_49999", "@nothing", "@.c", "@part3/"])

        def complete() -> None:
            broker.call("conversation.complete", conversation=conversation, word=next(words))

        first = elapsed_ms(complete)
        time.sleep(0.1)  # As from one key to the next.
        later = max(elapsed_ms(complete) for _ in range(7))
        listing = median_ms(lambda: git(cere, "ls-files", "-co", "--exclude-standard"), 3)
        report("`@` completion there, the first", f"{first:.0f} ms", "30 ms", f"`git ls-files`: {listing:.0f} ms")
        report("The same, the slowest later key", f"{later:.1f} ms", "30 ms")


def overview_page(cere: Profile, desktop: XDesktop, ollama: ScriptedOllama) -> None:
    cere.env["QT_LOGGING_RULES"] = "qt.scenegraph.time.renderloop=true"
    ollama.default = {"text": "word " * 10, "delay": 60}
    live = [cere.begin("ollama", f"Task {number}") for number in range(LIVE)]
    controls = Controls(cere, desktop)
    controls.open_workspace()
    controls.click("page:overview")
    wait_for(lambda: controls.shows(f"{LIVE} working"))
    cere.ok("pet", "hide")
    interface, costs = cere.interface()["pid"], []
    log = cere.runtime / "interface.log"
    start = log.stat().st_size
    for conversation in live[:40]:
        before = scheduling(interface)[0]
        cere.ok("stop", conversation)
        time.sleep(0.1)
        costs.append((scheduling(interface)[0] - before) / 1e6)
    frames = [int(each) for each in re.findall(rb"renderloop in (\d+)ms", log.read_bytes()[start:])]
    report(f"The overview of 50, frame at p99 of {len(frames)}", f"{p99(frames):.0f} ms", "16 ms")
    report("Processor time per change, over all its frames", f"{statistics.median(costs):.1f} ms")
