from harness.profile import wait_for
from harness.shells import Reporter, enable


def test_the_card_previews_the_report_and_pauses_resumes_and_clears(cere, ui, ollama):
    def report():
        return cere.rpc("telemetry.report", folder=str(cere.project))["text"]

    enable(cere, "commands")
    cere.ok("ask", "hello")
    shell = Reporter(cere)
    shell.send(shell.line(status=2, command="make all"))
    ui.open_workspace()
    ui.click("page:settings", "category:Workspace telemetry")
    wait_for(lambda: ui.shows("make all"))

    ui.click("Clear")
    wait_for(lambda: not ui.shows("make all"))
    assert "make all" not in report()
    ui.click("Pause")
    wait_for(lambda: cere.ok("config", "get", "telemetry.paused") == "true\n")
    assert report() == ""
    ui.click("Resume")
    wait_for(lambda: cere.json("telemetry", "status")["watches"])
    shell.send(shell.line(status=2, command="make again"))
    wait_for(lambda: "make again" in report())
