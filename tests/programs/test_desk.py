"""The desktop controls, against real sway, grim, gio, mpv and WirePlumber."""

import base64
import contextlib
import io
import json
import shutil
import signal
import sqlite3
from pathlib import Path

import pytest
from PIL import Image

from harness.profile import children_of, freeze, is_alive, wait_for
from harness.toolcalls import Model, enable
from harness.windowchecks import check_plain_capture, check_window_controls, window_titled

ODD = """a b "c" 'd' $(touch x); é漢字 %s -n"""
RECORD = 'printf "%s\\n" "$@" > "$HOME/part"; mv "$HOME/part" "$HOME/arguments"'
# Satty's part in a capture, with the options that it documents. Cropping is played by a copy.
SATTY = """[ "$*" = "--filename original.png --output-filename edited.png --initial-tool crop \
--actions-on-enter save-to-file,exit --actions-on-escape exit --disable-notifications" ] || exit 2
[ -s original.png ] || exit 3
[ ! -e "$HOME/edited.png" ] || cp "$HOME/edited.png" edited.png"""


def recorded(cere):
    path = cere.home / "arguments"
    wait_for(path.exists)
    lines = path.read_text().splitlines()
    path.unlink()
    return lines


def failure(cere, *arguments):
    done = cere.run(*arguments)
    assert (done.returncode, done.stdout) == (1, "")
    return done.stderr


@contextlib.contextmanager
def watching(cere):
    """Gives a function that waits for the next change of a part."""
    with contextlib.closing(cere.connect()) as client:
        client.call("events.subscribe")
        client.call("desk.watch", watching=True)
        yield lambda part: next(event for event in client.events() if event["params"] == {"part": part})


def test_applications_are_listed_as_a_menu_would_and_launched(cere, services):
    program = services.install_program("record", RECORD)
    services.install_application("notes", "Name=Notes", "Name[de]=Notizen", f'Exec={program} "two words" %U')
    services.install_application("twin", "Name=notes", f"Exec={program}")
    services.install_application("gone", "Name=Gone", "Exec=/no/such/program")
    services.install_application("helper", "Name=Helper", f"Exec={program}", "NoDisplay=true")
    services.install_application("removed", "Name=Removed", f"Exec={program}")
    own = cere.home / ".local/share/applications"
    own.mkdir(parents=True)
    (own / "removed.desktop").write_text("[Desktop Entry]\nHidden=true\n")

    assert [each["id"] for each in cere.json("app", "list")] == ["gone", "notes", "twin"]
    cere.ok("app", "launch", "notes")
    assert recorded(cere) == ["two words"]
    assert "notes, twin" in failure(cere, "app", "launch", "NOTES")
    assert "Gone could not be started" in failure(cere, "app", "launch", "gone")
    assert "No application" in failure(cere, "app", "launch", "helper")


def test_a_path_stays_text_on_its_way_to_the_application(cere, services):
    program = services.install_program("record", RECORD)
    services.install_application("files", "Name=Files", f"Exec={program} %f", "MimeType=inode/directory;")
    (cere.home / ".config").mkdir()
    (cere.home / ".config/mimeapps.list").write_text("[Default Applications]\ninode/directory=files.desktop\n")
    folder = cere.project / f"-{ODD} #1?"
    folder.mkdir()
    for typed in (f"./{folder.name}", folder.as_uri()):
        cere.ok("open", typed)
        assert recorded(cere) == [str(folder)]
    assert "There is no file" in failure(cere, "open", "missing")
    (cere.project / "data.unknown").write_bytes(b"\0\1")
    assert "No application could open" in failure(cere, "open", "data.unknown")


def test_a_missing_program_is_named_and_disables_only_its_own_control(cere):
    cere.env["PATH"] = str(cere.root / "bin")
    (cere.root / "bin/gio").symlink_to(shutil.which("gio"))
    assert [each["program"] for each in cere.rpc("desk.missing")] == ["wpctl", "pw-dump", "grim", "satty"]
    assert "needs wpctl" in failure(cere, "volume")
    assert "needs satty" in failure(cere, "capture")
    assert "needs grim" in failure(cere, "capture", "--plain")
    assert "Hyprland or Sway" in failure(cere, "window")
    assert "session bus" in failure(cere, "media")
    cere.ok("timer", "start", "5")


def test_windows_and_workspaces_on_sway(cere, services):
    services.start_sway()
    with watching(cere) as changed:
        check_window_controls(
            cere, services.open_window, lambda: next(w["name"] for w in services.sway("workspaces") if w["focused"])
        )
        changed("windows")


def test_a_window_that_closes_while_the_user_decides_is_a_failure(cere, services, ollama):
    services.start_sway()
    enable(cere, "windows")
    window = services.open_window("Report")
    model = Model(cere, ollama)
    approval = model.asks("window_move", window=wait_for(lambda: window_titled(cere, "Report"))["id"], workspace="2")
    assert "“Report”" in approval["summary"]
    window.kill()
    wait_for(lambda: not window_titled(cere, "Report"))
    cere.ok("approve", approval["id"])
    assert model.outcome()[0] == "failed"


def test_a_capture_keeps_only_what_the_user_saves(cere, services):
    services.start_sway()
    services.install_program("satty", SATTY)
    assert "cancelled" in failure(cere, "capture")
    assert not list(cere.state.glob("captures/*"))
    Image.new("RGB", (3, 2)).save(cere.home / "edited.png")
    assert Path(cere.json("capture")["path"]).read_bytes() == (cere.home / "edited.png").read_bytes()
    check_plain_capture(cere, services.open_window, (800, 600))


def test_a_model_gets_a_capture_only_by_a_separate_choice_or_a_power_session(cere, services, ollama):
    def sizes_seen():
        images = [
            image for message in ollama.bodies("/api/chat")[-1]["messages"] for image in message.get("images", [])
        ]
        return [Image.open(io.BytesIO(base64.b64decode(image))).size for image in images]

    services.start_sway()
    services.install_program("satty", SATTY)
    Image.new("RGB", (3, 2)).save(cere.home / "edited.png")
    enable(cere, "capture", "skipComputerPrompts")
    for answer, state, seen in (("deny", "denied", []), ("approve", "completed", [(3, 2)])):
        model = Model(cere, ollama)
        approval = model.asks("screen_capture")
        assert Path(approval["image"]).read_bytes() == (cere.home / "edited.png").read_bytes()
        cere.ok(answer, approval["id"])
        assert (model.outcome()[0], sizes_seen()) == (state, seen)
    model = Model(cere, ollama)
    cere.ok("power", "start", "5", model.id, "--computer")
    assert (model.call("screen_capture")[0], sizes_seen()) == ("completed", [(800, 600)])
    assert not list(cere.state.glob("captures/*"))


def test_volume_is_set_and_followed_only_while_someone_watches(cere, services):
    services.start_bus()
    services.start_sound()
    assert cere.ok("volume", "40%") == "40%\n"
    assert services.run("wpctl", "get-volume", "@DEFAULT_AUDIO_SINK@").strip() == "Volume: 0.40"
    assert [cere.ok("volume", word) for word in ("-5", "+90", "Mute")] == ["35%\n", "100%\n", "100% (muted)\n"]
    assert "from 0 to 100" in failure(cere, "volume", "101")
    broker = cere.broker_pid()
    with watching(cere) as changed:
        changed("volume")
        services.run("wpctl", "set-volume", "@DEFAULT_AUDIO_SINK@", "0.2")
        changed("volume")
        assert cere.json("volume") == {"percent": 20, "muted": True}
    wait_for(lambda: not children_of(broker))
    assert "dbus" not in Path(f"/proc/{broker}/maps").read_text().lower()


def test_a_press_goes_to_the_playing_player_and_never_to_another_after_it_closes(cere, services):
    def states():
        return [(player["title"], player["status"]) for player in cere.json("media")]

    services.start_bus()
    assert "No media player" in failure(cere, "media", "play")
    with watching(cere) as changed:
        changed("media")
        services.start_player("Resting", playing=False)
        changed("media")
    loud = services.start_player(ODD, playing=True)
    wait_for(lambda: states() == [(ODD, "Playing"), ("Resting", "Paused")])
    target = cere.json("media")[0]["id"]
    cere.ok("media", "pause")
    wait_for(lambda: {status for _, status in states()} == {"Paused"})

    freeze(loud.pid)
    assert states() == [("Resting", "Paused")]
    loud.kill()
    loud.wait()
    assert "has closed" in failure(cere, "media", "play", target)
    assert states() == [("Resting", "Paused")]


def test_spotify_is_preferred_and_what_it_cannot_do_is_refused(cere, services):
    services.start_bus()
    services.start_player("Browser", playing=True)
    services.launch("/usr/bin/python3", Path(__file__).parents[1] / "harness/standin_spotify.py")
    wait_for(lambda: "spotify" in services.bus_names())
    assert [(player["name"], player["artist"]) for player in cere.json("media")] == [("Spotify", "A, B"), ("mpv", "")]
    assert "does not offer “next”" in failure(cere, "media", "next")
    assert "Premium only" in failure(cere, "media", "play")


def test_a_timer_survives_a_restart_and_notifies_once(cere, services):
    services.start_bus()
    services.start_sway()
    shown = cere.root / "notifications"
    with shown.open("wb") as log:
        services.launch("dunst", "-print", stdout=log, env=cere.env | {"XDG_DATA_DIRS": "/usr/share"})
    wait_for(lambda: "Notifications" in services.bus_names())
    later = cere.json("timer", "start", "1h", "30m", "bread", "dough")
    assert (later["seconds"], later["label"]) == (5400, "bread dough")
    soon = cere.json("timer", "start", "10", "minutes", "-tea <b>")
    cere.kill_broker()
    with contextlib.closing(sqlite3.connect(cere.state / "cere.sqlite")) as database, database:
        database.execute("UPDATE timers SET due_at = due_at - 600000")

    wait_for(lambda: [timer["finished"] for timer in cere.json("timer")] == [True, False])
    wait_for(lambda: "-tea <b>" in shown.read_text())
    cere.ok("quit")
    with contextlib.closing(cere.connect()) as client:
        client.call("events.subscribe")
        client.call("timer.start", seconds=1, label="egg")
        assert next(e for e in client.events() if e["method"] == "timer.finished")["params"]["label"] == "egg"
    wait_for(lambda: "summary: 'egg'" in shown.read_text())
    assert shown.read_text().count("summary: '-tea") == 1
    cere.ok("timer", "cancel", soon["id"].upper())
    assert [timer["label"] for timer in cere.json("timer")] == ["egg", "bread dough"]
    assert "not a length of time" in failure(cere, "timer", "start", "soon")


def test_a_script_gets_its_arguments_exactly_and_a_failure_is_reported(cere, services):
    services.install_program("record", RECORD + '; echo "in $PWD"; [ -z "$OPENAI_API_KEY" ]')
    services.install_program("broken", "echo trouble >&2; exit 3")
    services.install_program("chatty", "echo first; yes | head -c 30000000; echo last")
    cere.env["OPENAI_API_KEY"] = "dummy"
    cere.ok("script", "save", "My Script", "--", "record", ODD, "", "--json")
    assert cere.ok("script", "run", " my  script") == f"in {cere.project}\n"
    assert recorded(cere) == [ODD, "", "--json"]
    for name in ("broken", "chatty"):
        cere.ok("script", "save", name, name)
    assert "status 3.\ntrouble" in failure(cere, "script", "run", "broken")
    output = cere.ok("script", "run", "chatty")
    assert (output[:5], output[-5:], len(output) < 20_000) == ("first", "last\n", True)
    assert "not a program" in failure(cere, "script", "save", "bad", "ls -l")
    cere.ok("script", "remove", "CHATTY")
    cere.ok("quit")
    assert [script["definition"]["name"] for script in cere.json("script")] == ["broken", "My Script"]


@pytest.mark.parametrize("ending", ["limit", "interrupt"])
def test_a_script_that_is_cut_short_leaves_no_process(cere, services, ending):
    services.install_program("slow", 'setsid sleep 600 & echo $! > "$HOME/pid"; wait')
    cere.ok("script", "save", "slow", "--limit", "1s" if ending == "limit" else "10m", "slow")
    with cere.start("script", "run", "slow") as running:
        pid = int(wait_for(lambda: (cere.home / "pid").exists() and (cere.home / "pid").read_text()))
        if ending == "interrupt":
            running.send_signal(signal.SIGINT)
        assert running.wait() != 0
        assert ending == "interrupt" or "within 1 s" in running.stderr.read()
    wait_for(lambda: not is_alive(pid))


def test_every_control_is_a_tool(cere, services, ollama):
    program = services.install_program("record", RECORD)
    services.install_application("notes", "Name=Notes", f"Exec={program} launched")
    services.start_bus()
    services.start_sound()
    services.start_sway()
    services.start_player("Song", playing=False)
    enable(cere, "applications", "windows", "media", "timers", "skipComputerPrompts")
    model = Model(cere, ollama)

    def call(tool, **arguments):
        state, text = model.call(tool, **arguments)
        assert state == "completed", text
        return text

    assert json.loads(call("application_list", query="note"))["applications"] == [{"id": "notes", "name": "Notes"}]
    call("application_launch", application="Notes")
    assert recorded(cere) == ["launched"]
    call("workspace_switch", workspace="7")
    assert json.loads(call("window_list"))["focusedWorkspace"] == "7"
    call("volume_set", percent=12)
    assert json.loads(call("volume_get"))["percent"] == 12
    call("media_press", action="play")
    wait_for(lambda: json.loads(call("media_list"))[0]["status"] == "Playing")
    call("timer_cancel", timer=json.loads(call("timer_start", seconds=60))["id"])
    assert call("timer_list") == "[]"
