"""Memory and wake-ups at rest."""

import subprocess
import time

from harness.profile import Profile
from harness.scripted_ollama import ScriptedOllama
from harness.xdesktop import XDesktop
from measure import activity, pss_mib, report

NODE_WITH_WORKER = "new (require('worker_threads').Worker)('setInterval(() => {}, 1e9)', {eval: true})"


def idle_broker(cere: Profile, _desktop: XDesktop, _ollama: ScriptedOllama) -> None:
    with subprocess.Popen(["node", "-e", NODE_WITH_WORKER]) as node:
        time.sleep(2)
        baseline = pss_mib(node.pid)
        node.terminate()
    broker = cere.broker_pid()
    node_figure = f"Node with one worker: {baseline:.1f} MiB"
    report("Idle broker, PSS", f"{pss_mib(broker):.1f} MiB", "25 MiB, and half of Node", node_figure)
    for _ in range(20):
        cere.ok("ask", "hello")
    time.sleep(2)
    report("The same after 20 conversations", f"{pss_mib(broker):.1f} MiB", "25 MiB, and half of Node", node_figure)
    report("Its wake-ups in the next 10 s", str(activity(broker, 10)[1]), "0")


def pet_showing(cere: Profile, _desktop: XDesktop, _ollama: ScriptedOllama) -> None:
    cere.ok()
    time.sleep(5)
    pids = [cere.broker_pid(), cere.interface()["pid"]]
    report("Broker and interface, pet showing, PSS", f"{sum(map(pss_mib, pids)):.1f} MiB", "90 MiB")
    cere.ok("show", cere.json("ask", "hello")["conversation"])
    time.sleep(1)
    cere.ok("toggle")
    time.sleep(1)
    report("With the panel and the workspace open, PSS", f"{sum(map(pss_mib, pids)):.1f} MiB")
