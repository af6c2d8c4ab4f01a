"""Memory with a real embedder and a real extractor, in a real Ollama."""

import hashlib
import json
import os
import urllib.request
from pathlib import Path

import pytest

from harness.memory import Memory

NOTES = {
    "Which database do we use?": "All records live in PostgreSQL 16.",
    "How do users sign in?": "Authentication goes through OAuth with a GitHub account.",
    "Where is the app hosted?": "We deploy to a Hetzner server in Helsinki.",
    "Who should I ask about payments?": "Billing and invoices belong to the finance squad.",
}


@pytest.fixture(scope="module")
def embedder(address):
    """Imported over HTTP, since Ollama's command line would flatten the two files named config.json."""

    def post(path, body):
        urllib.request.build_opener(urllib.request.ProxyHandler({})).open(f"http://{address}{path}", body).close()

    folder = Path(os.environ["CERE_TEST_EMBEDDER"])
    files = {}
    for path in folder.rglob("*.*"):
        files[str(path.relative_to(folder))] = digest = "sha256:" + hashlib.sha256(path.read_bytes()).hexdigest()
        post(f"/api/blobs/{digest}", path.read_bytes())
    # Ollama's threads spin while they wait for each other, which takes minutes on a busy machine.
    recipe = {"model": "e5-small-v2", "files": files, "parameters": {"num_thread": 1}, "stream": False}
    post("/api/create", json.dumps(recipe).encode())
    return "e5-small-v2"


@pytest.fixture
def memory(cere, address):
    cere.env["CERE_OLLAMA_HOST"] = address
    return Memory(cere)


def test_real_embeddings_find_notes_that_share_no_word_with_the_question(memory, embedder):
    for note in NOTES.values():
        memory.add(note)
    assert [memory.recall(question) for question in NOTES] == [[]] * len(NOTES)
    assert "ollama pull nomic-embed-text" in memory.service("Meaning")["state"]
    memory.set("embeddingModel", embedder)
    memory.catch_up("Meaning", 300)
    # So small a model leaves one note just short of the bar, and lets a wrong one past it here and there.
    assert sum(note in memory.recall(question) for question, note in NOTES.items()) >= 3
    for unrelated in ("What do penguins eat?", "Write a haiku about autumn.", "Who won the 1998 World Cup?"):
        assert memory.recall(unrelated) == []


def test_a_real_extractor_is_held_to_its_quotations(memory):
    """A model this small mostly misquotes. What matters is that Ollama takes the form and that only truth is kept."""
    note = "The gateway uses Envoy."
    memory.set("extractionModel", "smollm2")
    memory.add(note)
    memory.catch_up("Extraction", 600)
    assert all(each["quote"] in note for fact in memory.call("graph")["facts"] for each in fact["witnesses"])
