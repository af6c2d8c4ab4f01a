import subprocess

import dbus
import pytest

from harness.profile import is_alive, wait_for

WATCHER, ITEM, MENU = "org.kde.StatusNotifierWatcher", "org.kde.StatusNotifierItem", "com.canonical.dbusmenu"


@pytest.fixture
def bus_address(cere, x11):
    options = ["--session", "--nofork", "--print-address", f"--address=unix:path={cere.root}/bus"]
    daemon = x11.launch("dbus-daemon", *options, stdout=subprocess.PIPE)
    cere.env["DBUS_SESSION_BUS_ADDRESS"] = daemon.stdout.readline().decode().strip()
    return cere.env["DBUS_SESSION_BUS_ADDRESS"]


def start_bar(x11, address):
    """Takes the tray's name on the bus, and gives the connection and the name that Cere then registers."""
    rule = "member=RegisterStatusNotifierItem"
    monitor = x11.launch("dbus-monitor", "--address", address, rule, stdout=subprocess.PIPE)
    monitor.stdout.readline()
    bus = dbus.bus.BusConnection(address)
    bus.request_name(WATCHER)
    next(line for line in monitor.stdout if b"RegisterStatusNotifierItem" in line)
    return bus, monitor.stdout.readline().split(b'"')[1].decode()


def click(bus, item, label):
    menu = dbus.Interface(bus.get_object(item, "/MenuBar"), MENU)
    [entry] = [child[0] for child in menu.GetLayout(0, -1, [])[1][2] if child[1].get("label") == label]
    menu.Event(entry, "clicked", "", 0, ignore_reply=True)
    bus.flush()


@pytest.mark.parametrize("stops_work", [False, True])
def test_the_tray_opens_hides_and_quits(cere, x11, bus_address, stops_work):
    cere.ok()
    wait_for(lambda: cere.interface()["connected"])
    interface, broker = cere.interface()["pid"], cere.broker_pid()
    bus, item = start_bar(x11, bus_address)
    properties = bus.get_object(item, "/StatusNotifierItem").GetAll(ITEM, dbus_interface=dbus.PROPERTIES_IFACE)
    [(width, height, pixels)] = properties["IconPixmap"]
    assert (properties["Status"], len(pixels), any(pixels)) == ("Active", width * height * 4, True)

    click(bus, item, "Open Cere")
    wait_for(lambda: "workspace" in cere.interface())
    click(bus, item, "Hide Cere")
    wait_for(lambda: not cere.interface().keys() & {"workspace", "pet"})
    click(bus, item, "Quit and stop all work" if stops_work else "Quit and leave work running")
    wait_for(lambda: not is_alive(interface))
    wait_for(lambda: is_alive(broker) != stops_work)
