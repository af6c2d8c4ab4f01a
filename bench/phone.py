"""The phone gateway's memory, the app's size, and an approval's way to real Chromium and back."""

import contextlib
import gzip
import json
import statistics
import time

from harness.browser import Browser
from harness.phones import Gateway
from harness.profile import Profile, wait_for
from harness.scripted_ollama import ScriptedOllama
from harness.xdesktop import XDesktop
from measure import activity, own_mib, pss_mib, report

WATCH = """new MutationObserver(() => { if (document.querySelector('.approval')) window.shownAt ??= Date.now(); })
    .observe(document.body, {childList: true, subtree: true})"""
ALLOW = "const at = Date.now(); arguments[0].click(); return at"


def approval_times(cere: Profile, browser: Browser | None) -> tuple[float, float]:
    """Milliseconds from the agent's request to its showing, and from the answer to the agent."""
    steps = {"say": "{clock}"}, {"command": "make"}, {"say": "{clock}"}
    with contextlib.closing(cere.connect()) as client:
        client.call("events.subscribe")
        conversation = client.call("conversation.create", provider="claude", project=str(cere.project), trust=True)[
            "id"
        ]
        client.call("conversation.send", conversation=conversation, text=cere.script("a", {"sleep": 0.3}, *steps))
        approval = next(each for each in client.events() if each.get("method") == "approval.requested")["params"]
        shown = answered = time.time() * 1000
        if browser:
            time.sleep(0.3)  # So that asking does not compete with the showing.
            button = browser.find("Allow once")
            shown = browser.run("const at = window.shownAt; delete window.shownAt; return at")
            answered = browser.run(ALLOW, button)
            time.sleep(0.3)
            browser.run("delete window.shownAt")
        else:
            client.call("approval.answer", approval=approval["id"], allow=True)
    cere.settle(conversation)
    epoch = (time.time() - time.monotonic()) * 1000
    asked, resumed = (epoch + int(text) / 1e6 for text in cere.said(conversation))
    return shown - asked, resumed - answered


def phone(cere: Profile, _desktop: XDesktop, _ollama: ScriptedOllama) -> None:
    cere.install_standin("claude")
    socket_times = [approval_times(cere, None) for _ in range(10)]
    broker = cere.broker_pid()
    before, own = pss_mib(broker), own_mib(broker)
    gateway = Gateway(cere)
    files = [gateway.get(f"/{name}") for name in json.loads(gateway.get("/files.json"))]
    packed = sum(len(gzip.compress(each)) for each in files) / 1000
    report(
        "The app with her portrait, compressed",
        f"{packed:.0f} KB",
        "150 KB",
        f"As sent: {sum(map(len, files)) / 1000:.0f} KB",
    )
    with contextlib.closing(Browser(gateway, cere.root / "browser")) as browser:
        browser.pair("approvals.provider")
        browser.run(WATCH)
        times = [approval_times(cere, browser) for _ in range(10)]
    for index, what in enumerate(["From an agent's request to the phone's page", "From the tap to the agent"]):
        ours, baseline = ([each[index] for each in series] for series in (times, socket_times))
        report(
            f"{what}, median",
            f"{statistics.median(ours):.0f} ms",
            "100 ms",
            f"On the socket: {statistics.median(baseline):.0f} ms. Slowest: {max(ours):.0f} ms",
        )
    client = gateway.pair("read")
    wait_for(lambda: client.read("phone.session"))
    time.sleep(1)
    report(
        "Gateway on, one phone connected, added PSS",
        f"{pss_mib(broker) - before:.1f} MiB",
        "5 MiB",
        f"The broker before: {before:.1f} MiB",
    )
    report("Of that, not code from libraries", f"{own_mib(broker) - own:.1f} MiB")
    time.sleep(31)  # Until its idle threads have ended.
    report("Its wake-ups in 5 s", str(activity(broker, 5)[1]))
