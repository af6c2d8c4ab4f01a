from harness.profile import wait_for


def open_settings(cere, x11, ui):
    cere.ok("show")
    wait_for(lambda: x11.focused_title() == "Cere" and cere.interface()["connected"])
    x11.press("ctrl+comma")
    wait_for(lambda: ui.find("findSetting")["focused"])


def test_search_jumps_to_a_control_and_focuses_it(cere, x11, ui):
    open_settings(cere, x11, ui)
    x11.type("COMPATIBLE.url\n")
    ui.find("spotlight:compatible.url")
    x11.type("http://127.0.0.1:9/v1\n")
    wait_for(lambda: cere.ok("config", "get", "compatible.url").strip() == "http://127.0.0.1:9/v1")


def test_an_edit_is_not_saved_over_a_change_from_elsewhere(cere, x11, ui):
    open_settings(cere, x11, ui)
    x11.type("pet.size\n")
    wait_for(lambda: ui.find("pet.size")["focused"])
    x11.press("ctrl+a")
    x11.type("75")
    cere.ok("config", "set", "pet.size", "150")
    ui.find("conflict")
    x11.type("\n")
    ui.click("Discard my edit")
    wait_for(lambda: not ui.named("conflict"))
    assert cere.ok("config", "get", "pet.size").strip() == "150"


def test_a_card_of_a_feature_is_shown_in_its_section(cere, x11, ui):
    cere.ok("config", "set", "telemetry.enabled", "on")
    open_settings(cere, x11, ui)
    x11.type("telemetry status\n")
    ui.click("Pause")
    wait_for(lambda: cere.ok("config", "get", "telemetry.paused").strip() == "true")
