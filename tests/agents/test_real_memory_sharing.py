"""One project's memory, shared by the real Claude Code and the real Codex."""

import json

from harness.memory import Memory
from harness.scripted_vendors import code_step


def ask(cere, provider, *words):
    return cere.json("ask", "--provider", provider, "--trust", *words)


def test_what_claude_code_was_told_reaches_codex_in_that_project_alone(cere, model):
    memory = Memory(cere)
    ask(cere, "claude", "We decided that invoices are rounded half to even.")
    memory.add("The invoices bucket is named osprey.", "--local")
    ask(cere, "codex", "How are invoices rounded?")
    assert "half to even" not in json.dumps(model.last_body())

    memory.set("cloudRecall", "true")
    ask(cere, "codex", "How are invoices rounded?")
    sent = json.dumps(model.last_body())
    assert "half to even" in sent
    assert 'with \\"claude\\"' in sent
    assert "osprey" not in json.dumps(model.requests)

    cere.project = cere.home / "elsewhere"
    cere.project.mkdir()
    ask(cere, "codex", "How are invoices rounded?")
    assert "half to even" not in json.dumps(model.last_body())


def test_an_agent_searches_and_saves_through_its_tools(cere, model, real):
    def call(tool, **arguments):
        name = f"mcp__cere__{tool}"
        return {"tool": name, "args": arguments} if real == "claude" else code_step(name, arguments)

    memory = Memory(cere)
    memory.set("cloudRecall", "true")
    memory.add("Invoices are rounded half to even.")
    memory.add("The invoices bucket is named osprey.", "--local")
    steps = call("memory_search", query="invoices"), call("memory_save", text="Tax comes last."), {"text": "done"}
    assert ask(cere, real, model.script("a", *steps))["state"] == "completed"
    assert "half to even" in json.dumps(model.last_body())
    assert "osprey" not in json.dumps(model.requests)
    assert [(item["text"], item["role"]) for item in cere.json("memory", "recall", "tax")] == [
        ("Tax comes last.", "assistant")
    ]
