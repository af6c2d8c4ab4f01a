"""From a provider's chunk to a subscriber, with 20 conversations streaming. Each chunk holds its own time."""

import contextlib
import json
import multiprocessing
import selectors
import socket
import time
from multiprocessing.connection import Connection

from harness.profile import Profile
from harness.scripted_ollama import ScriptedOllama
from harness.xdesktop import XDesktop
from measure import p99, report

STREAMS = 20
# Fifty chunks a second from each, for eight seconds.
CHUNKS, DELAY = 400, 0.02
# While the others are still starting, the machine is busy with that.
SETTLING = 100
REPLY = "{clock} " * CHUNKS


def serve(address: Connection) -> None:
    """In a process of its own, so that it never holds up the subscriber."""
    server = ScriptedOllama()
    server.default = {"text": REPLY, "delay": DELAY}
    address.send(server.server_port)
    time.sleep(300)


def age_ms(stamp: str) -> float:
    return (time.monotonic_ns() - int(stamp)) / 1e6


def direct(port: int) -> list[float]:
    """The same streams with no Cere between."""
    body = json.dumps({"model": "scripted", "messages": []})
    ages = []
    with selectors.DefaultSelector() as selector:
        for _ in range(STREAMS):
            stream = socket.create_connection(("127.0.0.1", port))
            stream.sendall(f"POST /api/chat HTTP/1.0\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode())
            selector.register(stream, selectors.EVENT_READ, stream)
        while selector.get_map():
            for key, _ in selector.select():
                if not (data := key.data.recv(65536)):
                    selector.unregister(key.data)
                    key.data.close()
                ages += [
                    age_ms(json.loads(line)["message"]["content"])
                    for line in data.splitlines()
                    if line.endswith(b"false}")
                ]
    return ages[SETTLING * STREAMS :]


def through_cere(cere: Profile, provider: str) -> list[float]:
    ages: dict[str, list[float]] = {}
    with contextlib.closing(cere.connect()) as connection:
        made = [
            connection.call("conversation.create", provider=provider, project=str(cere.project), trust=True)
            for _ in range(STREAMS)
        ]
        connection.call("events.subscribe")
        for conversation in made:
            connection.call("conversation.send", conversation=conversation["id"], text="go")
        ended = 0
        for event in connection.events():
            if event["method"] == "message.appended":
                ages.setdefault(event["params"]["conversation"], []).append(age_ms(event["params"]["text"]))
            ended += event["method"] == "message.ended"
            if ended == STREAMS:
                break
    return [age for stream in ages.values() for age in stream[SETTLING:]]


def streaming(cere: Profile, _desktop: XDesktop, _ollama: ScriptedOllama) -> None:
    ours, theirs = multiprocessing.Pipe()
    server = multiprocessing.get_context("spawn").Process(target=serve, args=[theirs], daemon=True)
    server.start()
    port = ours.recv()
    cere.env["CERE_OLLAMA_HOST"] = f"127.0.0.1:{port}"
    cere.install_standin("codex")
    cere.script("default", {"sleep": 2}, {"say": REPLY, "delay": DELAY})

    baseline = f"Straight from the server: {p99(direct(port)):.2f} ms"
    report(
        "Chunk to subscriber, 20 HTTP streams, p99",
        f"{p99(through_cere(cere, 'ollama')):.2f} ms",
        "Adds under 5 ms",
        baseline,
    )
    report("Chunk to subscriber, 20 agents, p99", f"{p99(through_cere(cere, 'codex')):.2f} ms", "Adds under 5 ms")
    server.terminate()
