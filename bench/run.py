"""./dev bench [NAME...]: measures Cere beside its baselines, each benchmark in a fresh profile."""

import contextlib
import sys
import tempfile
from pathlib import Path

from avatars import avatars
from chunkcost import chunk_cost
from desk import desk_page, window_action
from fleet import agent_hook, large_repository, overview_page
from footprint import idle_broker, pet_showing
from frames import first_frame, toggle
from harness.profile import Profile
from harness.scripted_ollama import ScriptedOllama
from harness.xdesktop import XDesktop
from history import history_listing, request_preparation
from latency import streaming
from maintenance import maintenance
from measure import report
from pet import gestures, pet_at_rest, pet_on_4k
from phone import phone
from reading import long_reply, opening
from recall import memory_million, memory_quality, memory_scale
from searching import search
from speech import speech
from sweep import sweep_commands, sweep_pages, sweep_phone, sweep_rest
from telemetry import shell_hooks, telemetry_flood
from webread import web_read

BENCHMARKS = {
    run.__name__: run
    for run in (
        idle_broker,
        pet_showing,
        gestures,
        first_frame,
        toggle,
        streaming,
        chunk_cost,
        shell_hooks,
        telemetry_flood,
        pet_at_rest,
        pet_on_4k,
        opening,
        long_reply,
        search,
        maintenance,
        request_preparation,
        history_listing,
        window_action,
        desk_page,
        speech,
        memory_quality,
        memory_scale,
        memory_million,
        avatars,
        web_read,
        agent_hook,
        large_repository,
        overview_page,
        phone,
        sweep_rest,
        sweep_commands,
        sweep_pages,
        sweep_phone,
    )
}


def main() -> None:
    names = sys.argv[1:] or list(BENCHMARKS)
    if unknown := set(names) - BENCHMARKS.keys():
        sys.exit(f"There is no benchmark {', '.join(unknown)}. Choose from {', '.join(BENCHMARKS)}.")
    report("Measure", "Cere", "Target", "Baseline, same run")
    report("---", "---:", "---", "---")
    for name in names:
        with (
            tempfile.TemporaryDirectory(prefix="cere-bench-") as folder,
            contextlib.closing(XDesktop(Path(folder))) as desktop,
            contextlib.closing(ScriptedOllama()) as ollama,
            contextlib.closing(Profile(Path(folder))) as cere,
        ):
            cere.env |= {**desktop.address, "CERE_OLLAMA_HOST": ollama.url}
            BENCHMARKS[name](cere, desktop, ollama)


if __name__ == "__main__":
    main()
