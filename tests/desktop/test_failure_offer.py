from harness.profile import wait_for
from harness.shells import Reporter, enable


def test_one_click_drafts_a_question_about_the_failure(cere, x11, ollama):
    enable(cere, "commands")
    cere.ok("toggle")
    wait_for(lambda: x11.focused_title() == "Cere panel" and cere.interface()["connected"])
    panel = cere.interface()["panel"]
    shell = Reporter(cere)
    shell.send(shell.line(status=2, command="make all"))

    def drafted():
        x11.click((panel["x"] + panel["width"] - 110, panel["y"] + panel["height"] - 134))
        return cere.rpc("draft.get", conversation="")["text"]

    assert wait_for(drafted).count("make all") == 1
    assert not ollama.bodies("/api/chat")
