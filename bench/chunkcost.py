"""The broker's processor time for one streamed chunk, 10 KB and 10 MB into the same reply."""

import contextlib
import threading
import time
from collections.abc import Iterator

from harness.profile import Profile
from harness.scripted_apis import APIS
from harness.scripted_ollama import ScriptedOllama
from harness.server import Step
from harness.xdesktop import XDesktop
from measure import report, scheduling

MARKS = (10_000, 10_000_000)
# Each is sent once the one before has reached the subscriber, so that none share a read.
CHUNKS, WORD, FILLER = 2000, "word ", "x" * 9999 + " "
# Seconds until what was streamed is on disk. A reading covers the saving of its own chunks and of no others.
SAVED = 1


def costs_us(cere: Profile, provider: str) -> list[float]:
    delivered = threading.Semaphore(0)
    broker = cere.broker_pid()
    costs = []

    class Paced(APIS[provider]):  # type: ignore[valid-type,misc]
        def pieces(self, _step: Step) -> Iterator[str]:
            sent = 0
            for mark in MARKS:
                for _ in range((mark - sent) // len(FILLER)):
                    yield FILLER
                    delivered.acquire()
                time.sleep(SAVED)
                before = scheduling(broker)[0]
                for _ in range(CHUNKS):
                    yield WORD
                    delivered.acquire()
                time.sleep(SAVED)
                costs.append((scheduling(broker)[0] - before) / CHUNKS / 1000)
                sent = mark + CHUNKS * len(WORD)

    with contextlib.closing(Paced()) as server, contextlib.closing(cere.connect()) as connection:
        server.connect(cere)
        conversation = connection.call("conversation.create", provider=provider)["id"]
        connection.call("events.subscribe")
        connection.call("conversation.send", conversation=conversation, text="go")
        for event in connection.events():
            if event["method"] == "message.appended":
                delivered.release()
            elif event["method"] == "message.ended":
                break
    return costs


def chunk_cost(cere: Profile, _desktop: XDesktop, _ollama: ScriptedOllama) -> None:
    for provider in APIS:
        early, late = costs_us(cere, provider)
        report(f"CPU per chunk at 10 MB, {provider}", f"{late:.0f} µs", "As at 10 KB", f"At 10 KB: {early:.0f} µs")
