from harness.profile import wait_for
from harness.shells import Reporter, enable


def test_one_click_drafts_a_question_about_the_failure(cere, x11, ui, ollama):
    enable(cere, "commands")
    ui.open_panel()
    shell = Reporter(cere)
    shell.send(shell.line(status=2, command="make all"))
    ui.click("Ask about this failure")
    assert wait_for(lambda: cere.rpc("draft.get", conversation="")["text"]).count("make all") == 1
    assert not ollama.bodies("/api/chat")
