"""Notifications, focus, Waybar and staying awake, with a real bus, sway, dunst, foot, tmux and Waybar."""

import contextlib
import io
import json
import sys

import pytest
from PIL import Image

from harness.linked import IdleClaude, states
from harness.profile import BIN, wait_for

LOGIND = """
import asyncio, os, sys
from dbus_next import Message
from dbus_next.aio import MessageBus

async def main():
    bus = await MessageBus(negotiate_unix_fd=True).connect()
    calls = asyncio.Queue()
    bus.add_message_handler(lambda call: call.member == "Inhibit" and not calls.put_nowait(call))
    await bus.request_name("org.freedesktop.login1")
    call = await calls.get()
    watched, lock = os.pipe()
    await bus.send(Message.new_method_return(call, "h", [0], [lock]))
    os.close(lock)
    print(call.body[0], flush=True)
    os.read(watched, 1)
    print("released", flush=True)

asyncio.run(main())
"""


def focused(services):
    nodes = [services.sway("tree")]
    for node in nodes:
        nodes += node["nodes"]
    return next(node.get("app_id") for node in nodes if node["focused"])


def open_foot(services, name):
    services.launch("foot", "--app-id", name, "sleep", "600")
    wait_for(lambda: focused(services) == name)


def test_the_computer_stays_awake_while_an_agent_works(cere, services):
    services.start_bus()
    cere.env["DBUS_SYSTEM_BUS_ADDRESS"] = cere.env["DBUS_SESSION_BUS_ADDRESS"]
    log = cere.root / "logind.log"
    with log.open("w") as output:
        services.launch(sys.executable, "-c", LOGIND, stdout=output)
    wait_for(lambda: "login1" in services.bus_names())
    with contextlib.closing(IdleClaude(cere)) as agent:
        agent.fire("UserPromptSubmit", prompt="Go")
        wait_for(lambda: log.read_text() == "idle\n")
        agent.fire("Stop")
        wait_for(lambda: log.read_text() == "idle\nreleased\n")


@pytest.mark.parametrize("in_tmux", [False, True])
def test_a_notification_and_next_lead_to_the_terminal(cere, services, in_tmux):
    services.start_bus()
    services.start_sway()
    services.launch("dunst")
    wait_for(lambda: "Notifications" in services.bus_names())
    cere.ok("status")
    tmux = ["tmux", "-S", str(cere.root / "tmux")]
    services.cleanup.callback(services.run, *tmux, "kill-server")
    launcher = ["foot", "--app-id", "agent", *([*tmux, "new-session"] if in_tmux else [])]
    with contextlib.closing(IdleClaude(cere, *launcher)) as agent:
        wait_for(lambda: focused(services) == "agent")
        agent.fire("UserPromptSubmit", prompt="Go")
        open_foot(services, "other")
        if in_tmux:
            services.run(*tmux, "new-window", "sleep 600")
        agent.fire("Stop")
        wait_for(lambda: services.run("dunstctl", "count", "displayed").strip() == "1")
        services.run("dunstctl", "action", "0")
        wait_for(lambda: focused(services) == "agent")
        if in_tmux:
            assert services.run(*tmux, "list-clients", "-F", "#{pane_id}") == "%0\n"
        wait_for(lambda: services.run("dunstctl", "count", "displayed").strip() == "0")

        open_foot(services, "third")
        assert cere.run("next").returncode == 1
        agent.fire("PermissionRequest", tool_name="ExitPlanMode", tool_input={})
        cere.ok("next")
        assert (focused(services), states(cere)) == ("agent", ["waiting"])


def test_waybar_shows_the_module(cere, services):
    services.start_bus()
    services.start_sway()
    module = {"exec": f"'{BIN}/cere' status --waybar", "return-type": "json"}
    (cere.root / "bar.json").write_text(json.dumps({"modules-left": ["custom/cere"], "custom/cere": module}))
    (cere.root / "bar.css").write_text("#custom-cere.waiting { background: #ff00ff; }")
    services.launch("waybar", "-c", cere.root / "bar.json", "-s", cere.root / "bar.css")

    def is_lit():
        services.run("grim", "-t", "ppm", cere.root / "bar.ppm")
        screen = Image.open(io.BytesIO((cere.root / "bar.ppm").read_bytes()))
        return (255, 0, 255) in screen.crop((0, 0, 200, 30)).getdata()

    with contextlib.closing(IdleClaude(cere)) as agent:
        agent.fire("PermissionRequest", tool_name="ExitPlanMode", tool_input={})
        wait_for(is_lit)
    wait_for(lambda: not is_lit())
