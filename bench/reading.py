"""What long conversations and long replies cost the interface."""

import contextlib
import itertools
import mmap
import re
import statistics
import time
from collections.abc import Iterator
from pathlib import Path

from harness.controls import Controls
from harness.profile import BIN, Profile, wait_for
from harness.scripted_ollama import ScriptedOllama
from harness.seeding import seed
from harness.server import Step, words
from harness.xdesktop import XDesktop
from measure import p99, report, scheduling

SECTION = """## Step {0}

The **scheduler** takes job {0} from the queue, and `retry()` decides whether it runs again. See the
[manual](https://example.test/{0}) for the *exact* rules, which depend on how long the last attempt took.

- Waits grow by a factor of two, up to the limit
- A job that fails {0} times is set aside

```python
def retry(job, attempt={0}):
    return min(2**attempt, LIMIT)  # seconds
```

| Attempt | Wait | Note |
| --- | ---: | --- |
| {0} | 2 s | the first |

"""
OPENINGS = 21
SLOW_WORDS, SLOW_DELAY = 100, 0.05


def markdown(size: int) -> str:
    return "".join(SECTION.format(number) for number in range(size // len(SECTION) + 50))[:size].rpartition("##")[0]


def transcript(count: int) -> Iterator[str]:
    return (SECTION.format(left) if left % 2 else f"What about job {left}?" for left in range(count, 0, -1))


def own_mib(pid: int) -> float:
    """Anonymous memory, which unlike PSS does not depend on what other programs share."""
    return int(re.findall(r"Anonymous:\s+(\d+)", Path(f"/proc/{pid}/smaps_rollup").read_text())[0]) / 1024


def opening(cere: Profile, desktop: XDesktop, _ollama: ScriptedOllama) -> None:
    others = {f"other{number}": ["Hello"] for number in range(5000)}
    seed(cere, {"short": transcript(50), "long": transcript(10_000), **others})
    cere.ok("config", "set", "pet.quiet", "on")
    ui = Controls(cere, desktop)
    ui.open_workspace("short")
    pid, area = cere.interface()["pid"], ui.find("transcript")["area"]
    time.sleep(1)
    small = own_mib(pid)

    # Both conversations end alike, so a band across their last lines tells when either is drawn.
    band = slice(*(desktop.pixel_offset((area["x"], area["y"] + area["height"] - up)) for up in (60, 40)))
    times: dict[str, list[float]] = {"short": [], "long": []}
    with (
        desktop.framebuffer.open("rb") as file,
        mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ) as pixels,
        contextlib.closing(cere.connect("interface")) as interface,
    ):
        for _, name in itertools.product(range(OPENINGS), times):
            interface.call("workspace.show", conversation="other0")
            time.sleep(0.15)
            blank, began = pixels[band], time.perf_counter()
            interface.call("workspace.show", conversation=name)
            while pixels[band] == blank and time.perf_counter() < began + 5:
                time.sleep(0.0005)
            times[name].append((time.perf_counter() - began) * 1000)
    short, long = (statistics.median(each) for each in times.values())
    report(
        "Opening 10,000 messages, median", f"{long:.0f} ms", "1.5 times the baseline", f"50 messages: {short:.0f} ms"
    )

    with contextlib.closing(cere.connect("interface")) as interface:
        interface.call("workspace.show", conversation="long")
    ui.click("transcript")
    while not ui.find("transcript")["focused"]:
        desktop.press("shift+Tab")
    report("Interface's own memory, with 50 messages", f"{small:.1f} MiB")
    deadline, reached = time.monotonic() + 20, 0
    for goal in (1000, 10_000):
        while reached < goal and time.monotonic() < deadline:
            desktop.xdotool("key", "--delay", 25, *["Home"] * 20)
            reached = max(int(number) for each in ui.all() for number in re.findall(r"job (\d+)", each["label"]))
        report(f"After reading {reached:,} messages back", f"{own_mib(pid):.1f} MiB", "No growth with history")


class PacedOllama(ScriptedOllama):
    """Sends `head` at once and `text` word by word."""

    def chunks(self, step: Step) -> Iterator[Step]:
        yield {"message": {"role": "assistant", "content": step.get("head", "")}, "done": False}
        self.closing.wait(step.get("pause", 0))
        yield from super().chunks(step)


def long_reply(cere: Profile, desktop: XDesktop, _ollama: ScriptedOllama) -> None:
    with contextlib.closing(PacedOllama()) as ollama:
        cere.env |= {"CERE_OLLAMA_HOST": ollama.url, "QT_LOGGING_RULES": "qt.scenegraph.time.renderloop=true"}
        cere.ok("config", "set", "pet.quiet", "on")
        conversation = cere.json("ask", "--provider", "ollama", "hello")["conversation"]
        Controls(cere, desktop).open_panel(conversation)
        pid, log = cere.interface()["pid"], cere.runtime / "interface.log"

        def stream(size: int, more: str, delay: float) -> tuple[float, list[int]]:
            """The interface's processor milliseconds, and each frame's, while `more` follows `size` bytes."""
            prompt = ollama.script(str(size), {"head": markdown(size), "pause": 1.5, "text": more, "delay": delay})
            with contextlib.closing(cere.connect()) as broker:
                broker.call("conversation.send", conversation=conversation, text=prompt)
                time.sleep(1.2)
                start, before = log.stat().st_size, scheduling(pid)[0]
                time.sleep(len(words(more)) * delay)
                wait_for(lambda: broker.call("conversation.get", conversation=conversation)["state"] != "working")
            frames = re.findall(rb"renderloop in (\d+)ms", log.read_bytes()[start:])
            return (scheduling(pid)[0] - before) / 1e6, [int(each) for each in frames]

        spent, _ = stream(20_000, "".join(words(markdown(3000))[:SLOW_WORDS]), SLOW_DELAY)
        busy, frames = stream(200_000, markdown(12_000), 0.004)

    (cere.root / "reply.md").write_text(markdown(20_000))
    theirs = float(desktop.run(BIN.parent / "tests/markdown_baseline", cere.root / "reply.md"))
    baseline = f"Qt's MarkdownText: {theirs:.1f} ms"
    report(
        "CPU for one more word of a 20 KB reply", f"{spent / SLOW_WORDS:.1f} ms", "A tenth of the baseline", baseline
    )
    report(f"Frame past 200 KB, p99 of {len(frames)}", f"{p99(frames):.0f} ms", "16 ms")
    report("Its CPU, on average", f"{busy / len(frames):.1f} ms")
