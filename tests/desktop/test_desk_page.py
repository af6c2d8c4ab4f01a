"""The Desktop page, saved scripts and the Permission Center, worked with a mouse and a keyboard."""

from harness.profile import children_of, wait_for
from harness.toolcalls import Model, enable
from harness.windowchecks import window_titled


def test_the_desktop_page_works_every_card_and_stops_watching_when_it_closes(cere, services, x11, ui):
    program = services.install_program("mark", 'touch "$HOME/$1"')
    for number in range(30):
        services.install_application(f"app{number}", f"Name=Editor {number}", f"Exec={program} app{number}")
    services.start_bus()
    services.start_sound()
    services.start_sway()
    services.start_player("<b>Song</b>", playing=False)
    services.open_window("Quarterly report")
    cere.env["QT_QPA_PLATFORM"] = "xcb"
    window = wait_for(lambda: window_titled(cere, "Quarterly report"))["id"]
    ui.open_workspace()
    ui.click("page:desktop")
    ui.find("Show all 30")

    ui.click("media:play")
    ui.find("media:pause")
    assert ui.shows("<b>Song</b>")
    services.run("wpctl", "set-volume", "@DEFAULT_AUDIO_SINK@", "0.2")
    ui.find("20%")
    ui.click("volume")
    wait_for(lambda: cere.json("volume")["percent"] == 50)

    ui.click("filter:windows", f"move:{window}", "menu:2")
    wait_for(lambda: window_titled(cere, "Quarterly report")["workspace"] == "2")
    ui.click("Quarterly report")
    wait_for(lambda: cere.rpc("window.list")["focusedWorkspace"] == "2")

    ui.click("filter:timers", "timerLabel")
    x11.type("tea\n3 min\n")
    ui.click("Cancel tea")
    wait_for(lambda: not ui.named("Cancel tea"))

    ui.click("filter:files")
    wait_for(lambda: ui.shows("needs satty"))
    ui.click("Capture as it is", "Attach to the open conversation")
    wait_for(lambda: cere.rpc("draft.get", conversation="")["attachments"])
    broker = cere.broker_pid()
    wait_for(lambda: not children_of(broker))

    ui.click("page:desktop", "filter:all", "deskSearch")
    x11.type("editor 27\n")
    wait_for((cere.home / "app27").exists)
    x11.type("zzz")
    ui.click("Show everything")
    ui.find("Show all 30")
    x11.press("alt+F4")
    wait_for(lambda: not children_of(broker))


def test_a_script_is_saved_in_settings_and_run_from_the_page(cere, x11, ui):
    ui.open_workspace()
    ui.click("page:desktop", "filter:scripts", "Manage scripts", "Add a script")
    ui.find("Name")
    x11.type("Greet\tno-such-program")
    ui.click("Add an argument", "Argument 1")
    x11.type("two words; <i>")
    ui.click("Save script")
    wait_for(lambda: ui.shows("is not a program"))
    ui.click("Program")
    x11.press("ctrl+a")
    x11.type("echo")
    ui.click("Save script")
    assert wait_for(lambda: cere.json("script"))[0]["definition"]["arguments"] == ["two words; <i>"]
    ui.click("page:desktop", "Run Greet")
    ui.find("two words; <i>")

    cere.ok("script", "save", "Wave", "echo", "from the palette")
    ui.click("page:desktop")
    x11.press("ctrl+k")
    x11.type("run wave")
    ui.click("Run Wave")
    ui.find("from the palette")


def pill_text(x11):
    found = x11.xdotool("search", "--onlyvisible", "--name", "^(Power session|Time is up)")
    return found and x11.xdotool("getwindowname", found)


def test_the_permission_center_shows_and_changes_access_and_a_power_session_is_always_in_sight(cere, ollama, x11, ui):
    enable(cere, "files", "timers")
    model = Model(cere, ollama)
    model.call("timer_list")
    ui.open_workspace()
    ui.click("page:permissions")
    ui.find("Files and folders: Asks first")
    ui.click("pauseActions")
    ui.find("Files and folders: Paused")
    ui.click("pauseActions")

    ui.hover("pauseActions")
    ui.scroll_down(30)
    ui.find("List the timers")
    ui.click("Broad control", "For 1 h")
    assert wait_for(lambda: cere.json("permissions")["grants"])[0]["category"] == "applications"
    ui.click("Revoke Applications")
    wait_for(lambda: not cere.json("permissions")["grants"])

    ui.click("composePower", "Computer control", "startPower")
    [lease] = wait_for(lambda: cere.json("power"))
    assert (lease["conversations"], lease["cli"], lease["computer"]) == ([model.id], False, True)
    x11.press("alt+F4")
    wait_for(lambda: "workspace" not in cere.interface())
    assert wait_for(lambda: pill_text(x11)) == "Power session · 15 min left"
    x11.click((x11.size[0] // 2, 60))
    ui.click("endPower")
    wait_for(lambda: not pill_text(x11))
    assert cere.json("power") == []


def test_a_timer_shows_itself_where_there_is_no_notification_service(cere, x11):
    cere.ok()
    wait_for(lambda: cere.interface()["connected"])
    cere.ok("timer", "start", "1s", "egg")
    assert wait_for(lambda: pill_text(x11)) == "Time is up · egg"
    x11.click((x11.size[0] // 2, 88))
    wait_for(lambda: not cere.json("timer"))


def test_the_panel_steps_aside_for_a_capture_and_comes_back_with_its_preview(cere, services, ui):
    services.start_sway()
    services.install_program("satty", 'until [ -e "$HOME/enter" ]; do sleep 0.05; done; cp original.png edited.png')
    cere.env["QT_QPA_PLATFORM"] = "xcb"
    ui.open_panel()
    ui.click("pages", "menu:desktop", "filter:files", "Capture in Satty")
    wait_for(lambda: "panel" not in cere.interface())
    (cere.home / "enter").touch()
    ui.find("Your capture")
    assert len(list(cere.state.glob("captures/*"))) == 1
    ui.click("Delete the capture")
    wait_for(lambda: not list(cere.state.glob("captures/*")))
