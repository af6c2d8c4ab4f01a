"""The Memory page, as a person uses it."""

from harness.memory import Memory
from harness.profile import wait_for


def test_a_note_is_saved_found_and_forgotten_after_a_preview(cere, x11, ui):
    ui.open_workspace()
    ui.click("page:memory", "Turn memory on")
    ui.find("memoryNote")
    cere.rpc("memory.add", project="", text="Releases are tagged on Fridays.")
    ui.click("memoryNote")
    x11.type("The staging database is heron.\n")
    ui.find("The staging database is heron.")
    ui.click("memorySearch")
    x11.type("staging")
    wait_for(lambda: not ui.shows("Fridays"))
    ui.click("Forget…")
    ui.find("Forget 1 passage and 0 facts for good?")
    ui.click("confirmForget", "memory:status")
    ui.find("Files purged")
    assert [item["text"] for item in cere.rpc("memory.list", project="")["items"]] == [
        "Releases are tagged on Fridays."
    ]
    ui.click("memory.collectShell")
    wait_for(lambda: cere.ok("config", "get", "memory.collectShell").strip() == "true")


def test_a_proposal_is_confirmed_corrected_and_seen_at_an_earlier_revision(cere, x11, ui, ollama):
    memory = Memory(cere)
    ollama.default = {"text": "It is a close call. We decided on NATS."}
    conversation = cere.json("ask", "Pick a queue.")["conversation"]
    ui.open_workspace(conversation)
    ui.hover("It is a close call. We decided on NATS.")
    ui.click("messageMenu", "Propose for memory", "Confirm", "memory:graph")
    ui.find("memoryGraph")
    before = memory.call("status")["revision"]
    ui.click("Correct")
    ui.find("Value")
    x11.press("ctrl+a")
    x11.type("Kafka")
    ui.click("The words that say so")
    x11.type("We moved to Kafka.\n")
    ui.find("lantern decided: Kafka")
    ui.click("memoryRevision")
    x11.type(str(before))
    ui.find("lantern decided: We decided on NATS.")
    assert not ui.named("Correct")


def test_a_citation_is_hidden_until_wanted_and_its_reply_says_why(cere, ui, ollama):
    memory = Memory(cere)
    note = memory.add("Invoices are rounded half to even.")
    ollama.default = {"text": f"Half to even [evidence:{note}]."}
    ui.open_workspace(cere.json("ask", "How are invoices rounded?")["conversation"])
    ui.find("Half to even.")
    memory.set("showCitations", "true")
    ui.hover(ollama.default["text"])
    ui.click("messageMenu", "Why was this recalled?")
    ui.find("Supplied and cited")


def test_the_palette_finds_a_decision_and_context_shows_what_was_recalled(cere, x11, ui, ollama):
    memory = Memory(cere)
    for value in ["NATS", "Postgres"]:
        claim = {"subject": "lantern", "subjectType": "project", "predicate": "decided", "object": value}
        memory.call("state", claim=claim | {"quote": f"We chose {value}."})
    memory.add("The staging database is heron.")
    ui.open_workspace(cere.json("ask", "Which staging database?")["conversation"])
    ui.click("more", "Context")
    ui.find("The staging database is heron.")
    x11.press("Escape", "ctrl+k")
    ui.await_focus("palette")
    x11.type("nats")
    ui.click("lantern decided: NATS")
    ui.find("memoryGraph")
    wait_for(lambda: ui.shows("NATS") and not ui.shows("Postgres"))
