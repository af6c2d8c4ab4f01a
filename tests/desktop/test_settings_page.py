from harness.profile import wait_for


def open_settings(cere, x11, ui):
    ui.open_workspace()
    x11.press("ctrl+comma")
    ui.await_focus("findSetting")


def test_search_jumps_to_a_control_and_focuses_it(cere, x11, ui):
    open_settings(cere, x11, ui)
    x11.type("COMPATIBLE.url\n")
    ui.find("spotlight:compatible.url")
    x11.type("http://127.0.0.1:9/v1\n")
    wait_for(lambda: cere.ok("config", "get", "compatible.url").strip() == "http://127.0.0.1:9/v1")


def test_coming_from_another_page_the_search_has_the_keyboard_and_escape_clears_it(cere, x11, ui):
    ui.open_workspace()
    ui.click("page:tools", "page:settings")
    ui.await_focus("findSetting")
    x11.type("scale")
    wait_for(lambda: not ui.named("settingsPage"))
    x11.press("Escape")
    ui.find("settingsPage")


def test_the_chat_is_as_it_was_after_a_change_of_scale_behind_settings(cere, x11, ui, ollama):
    conversation = cere.json("ask", "hello")["conversation"]
    ui.open_workspace(conversation)
    before = ui.find("transcript")["area"]
    ui.click("page:settings")
    height = ui.find("findSetting")["area"]["height"]
    cere.ok("config", "set", "interface.scale", "120")
    wait_for(lambda: ui.find("findSetting")["area"]["height"] > height)
    cere.ok("config", "reset", "interface.scale")
    wait_for(lambda: ui.find("findSetting")["area"]["height"] == height)
    ui.click("page:settings")
    wait_for(lambda: ui.find("transcript")["area"]["height"] == before["height"])


def test_the_panel_brings_its_category_into_view(cere, x11, ui):
    open_settings(cere, x11, ui)
    ui.click("category:Application")
    x11.press("ctrl+w")
    wait_for(lambda: "workspace" not in cere.interface())
    ui.open_panel()
    if not ui.named("findSetting"):
        x11.press("ctrl+comma")
    ui.find("category:Application")


def test_an_edit_is_not_saved_over_a_change_from_elsewhere(cere, x11, ui):
    open_settings(cere, x11, ui)
    x11.type("pet.size\n")
    ui.await_focus("pet.size")
    x11.press("ctrl+a")
    ui.type("75")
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
