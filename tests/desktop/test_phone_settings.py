"""Settings > Cere Mobile."""

import subprocess

from harness.phones import Phone
from harness.profile import wait_for


def test_a_phone_is_paired_granted_and_revoked(cere, x11, ui, ollama, gateway):
    cere.ok("ask", "--provider", "ollama", "hello")
    ui.open_workspace()
    x11.press("ctrl+comma")
    ui.click("Cere Mobile", "Pair a phone")
    ui.find("pairingCode")

    def scan():
        x11.screenshot().save(shot := cere.root / "screen.png")
        return subprocess.run(
            ["zbarimg", "-q", "--raw", "--nodbus", shot], capture_output=True, text=True, check=False
        ).stdout

    offer = wait_for(scan).strip()
    phone = Phone(gateway)
    words = phone.claim(offer)["words"]
    wait_for(lambda: ui.shows(words))
    ui.click("They match")
    phone.sign_in()

    def rights():
        return [grant["rights"] for grant in phone.read("phone.session")["phone"]["grants"]]

    assert rights() == []
    ui.click("Share a project", "~/code/lantern", "Run agents")
    wait_for(lambda: rights() == [["read", "send", "providers.execute"]])
    phone.command("conversation.create", provider="ollama", project=str(cere.project))
    wait_for(lambda: ui.shows("Started a conversation"))
    ui.click("Send")
    wait_for(lambda: rights() == [["read"]])
    ui.click("Revoke Test phone")
    wait_for(lambda: cere.json("phone")["phones"] == [])
