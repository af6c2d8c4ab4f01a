"""The phone gateway's port, certificate, pairing and signatures."""

import contextlib
import hashlib
import json
import os
import pty
import socket
import sqlite3
import ssl
import subprocess
import urllib.error
from pathlib import Path

import pytest
import websocket

from harness.phones import Gateway, Link, Phone
from harness.profile import BIN, RpcError, wait_for
from harness.server import ScriptedServer


def is_cut(connection):
    with contextlib.suppress(ConnectionError, ssl.SSLError):
        while connection.recv(1 << 16):
            pass
    return True


def new_chat(cere):
    return cere.rpc("conversation.create", provider="ollama", project=str(cere.project))["id"]


def test_while_it_is_off_there_is_no_port_thread_or_library(cere):
    process = Path(f"/proc/{cere.broker_pid()}")
    assert "gateway is off" in cere.run("phone", "pair").stderr
    assert "cere-gateway" not in (process / "maps").read_text()
    gateway = Gateway(cere)
    phone = gateway.pair("read")
    cere.ok("config", "set", "phone.enabled", "off")
    with pytest.raises(ConnectionError):
        phone.take_events()
    with pytest.raises(ConnectionRefusedError):
        gateway.open_tls()
    wait_for(lambda: "gateway\n" not in [path.read_text() for path in process.glob("task/*/comm")])
    cere.ok("config", "set", "phone.enabled", "on")
    cere.ok("phone")
    phone.reconnect()


def test_only_private_addresses_are_taken_and_problems_are_named(cere, gateway):
    for address in ["0.0.0.0", "::", "0", "203.0.113.7", "224.0.0.1", "::ffff:0.0.0.0", "desk", "10.0.0.1:80"]:
        assert "private address" in cere.run("config", "set", "phone.addresses", json.dumps([address])).stderr
    cere.ok("config", "set", "phone.addresses", '[" 127.0.0.1/8 ", "10.9.8.7"]')
    status = cere.json("phone")
    assert (status["urls"][0], "not have the address 10.9.8.7" in status["problem"]) == (gateway.url, True)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        cere.ok("config", "set", "phone.port", str(taken.getsockname()[1]))
        assert "Address already in use" in cere.run("phone", "pair").stderr
    cere.ok("config", "set", "phone.addresses", "[]")
    assert "Choose an address" in cere.ok("phone")


def test_its_own_certificate_lasts_and_its_authority_can_sign_no_other(cere, gateway):
    assert cere.json("phone")["fingerprint"] == hashlib.sha256(gateway.authority).digest().hex(":").upper()
    pem = cere.state / "gateway.pem"
    assert (pem.read_text().count("BEGIN PRIVATE KEY"), pem.stat().st_mode & 0o777) == (1, 0o600)
    cere.ok("quit")
    cere.ok("phone")
    assert gateway.get("/cere.crt") == gateway.authority


def make_certificate(folder, kind):
    folder.mkdir()
    request = ["openssl", "req", "-x509", "-nodes", "-subj", "/CN=desk", "-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run(
        [*request, "-newkey", *kind, "-keyout", folder / "key", "-out", folder / "crt"], check=True, capture_output=True
    )
    return folder


def test_the_users_certificate_is_used_as_saved_and_when_renewed(cere, gateway):
    first = make_certificate(cere.home / "a", ["rsa:2048"])
    second = make_certificate(cere.home / "b", ["ec", "-pkeyopt", "ec_paramgen_curve:P-256"])
    cere.ok("config", "set", "phone.certificate", "~/a/crt")
    assert "holds no PEM key" in cere.json("phone")["problem"]
    cere.ok("config", "set", "phone.key", str(make_certificate(cere.home / "c", ["rsa:2048"]) / "key"))
    assert "is not that of the certificate" in cere.json("phone")["problem"]
    cere.ok("config", "set", "phone.key", "~/a/key")
    assert cere.json("phone")["fingerprint"] == ""
    gateway.tls = ssl.create_default_context(cafile=first / "crt")
    assert b"<title>" in gateway.get("/")
    for name in ["crt", "key"]:
        (first / name).write_bytes(b"\xef\xbb\xbf" + (second / name).read_bytes().replace(b"\n", b"\r\n") + b"\r\n")
    gateway.tls = ssl.create_default_context(cafile=second / "crt")
    assert b"<title>" in gateway.get("/")


def test_another_origin_host_or_path_gets_nothing(gateway):
    for origin in ["https://elsewhere.example", gateway.url.replace("https", "http"), "null"]:
        with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
            Link(gateway, origin)
    with pytest.raises(urllib.error.HTTPError, match="403"):
        gateway.get("/", Host=f"elsewhere.example:{gateway.port}")
    for path in ["/../gateway.pem", "/gateway.pem", "/socket", "//"]:
        with pytest.raises(urllib.error.HTTPError, match="404"):
            gateway.get(path)
    assert all(gateway.get(f"/{name}") for name in json.loads(gateway.get("/files.json")))


def test_an_offer_works_once_and_only_with_the_desktops_word(cere, gateway):
    replaced, offer = (cere.json("phone", "pair")["url"] for _ in range(2))
    with pytest.raises(RpcError, match="has been used"):
        Phone(gateway).claim(replaced)
    impostor = Phone(gateway)
    impostor.challenge = "another connection's"
    with pytest.raises(RpcError, match="signature"):
        impostor.claim(offer)
    phone = Phone(gateway)
    claim = phone.claim(offer, "Mine\u202e")
    assert cere.json("phone")["claim"] == claim
    assert claim["name"] == "Mine<U+202E>"
    with pytest.raises(RpcError, match="has been used"):
        Phone(gateway).claim(offer)
    phone.link.send("phone.signIn", phone=phone.id, signature=phone.sign("phone.signIn", phone.id))
    cere.rpc("phone.cancel")
    with pytest.raises(RpcError, match=r"not confirmed|not paired"):
        phone.link.reply()
    assert "not waiting" in cere.run("phone", "confirm", phone.id).stderr
    assert cere.json("phone")["phones"] == []


def test_pairing_at_a_terminal_asks_about_the_words(cere, gateway):
    master, slave = pty.openpty()
    shown = b""

    def read_until(ending):
        nonlocal shown
        while ending not in shown:
            shown += os.read(master, 1 << 16)
        return shown.decode()

    with subprocess.Popen(
        ["setsid", "--ctty", "--wait", BIN / "cere", "phone", "pair"],
        env=cere.env,
        stdin=slave,
        stdout=slave,
        stderr=slave,
    ) as pairing:
        read_until(b"#pair/")
        shown = shown[shown.index(b"https") :]
        phone = Phone(gateway)
        claim = phone.claim(read_until(b"\n").split()[0])
        assert claim["words"] in read_until(b"[y/N]")
        os.write(master, b"y\n")
        assert pairing.wait() == 0
    phone.sign_in()
    assert phone.read("phone.session")["phone"]["grants"] == []


def test_a_command_needs_this_phones_signature_over_all_of_it(cere, ollama, gateway):
    phone, other = gateway.pair("send"), gateway.pair("send")
    params = {"conversation": new_chat(cere), "text": "hello"}
    good = phone.signed("conversation.send", params)
    other.challenge = phone.challenge
    changes = [
        {"params": json.dumps(params | {"text": "bye"})},
        {"command": "x" * 16},
        {"method": "conversation.stop"},
        {"signature": "AAAA"},
        other.signed("conversation.send", params),
    ]
    for change in changes:
        with pytest.raises(RpcError, match="signature"):
            phone.link.call("phone.command", **good | change)
    phone.reconnect()
    with pytest.raises(RpcError, match="signature"):
        phone.link.call("phone.command", **good)
    other.id = phone.id
    with pytest.raises(RpcError, match="not paired"):
        other.reconnect()
    assert cere.said(params["conversation"], "user") == []


def test_a_command_runs_once_across_a_reconnect_and_a_restart(cere, ollama, gateway):
    phone = gateway.pair("send")
    conversation = new_chat(cere)
    command = ("conversation.send", {"conversation": conversation, "text": "heron"}, "c" * 16)
    phone.link.send("phone.command", **phone.signed(*command))
    phone.reconnect()
    assert phone.link.call("phone.command", **phone.signed(*command))["text"] == "heron"
    cere.settle(conversation)
    cere.kill_broker()
    cere.ok("phone")
    phone.reconnect()
    with pytest.raises(RpcError, match="done already"):
        phone.link.call("phone.command", **phone.signed(*command))
    assert cere.said(conversation, "user") == ["heron"]
    [action] = cere.json("phone", "actions", "TEST PHONE")
    assert (action["method"], action["project"], action["state"]) == (
        "conversation.send",
        str(cere.project),
        "completed",
    )


def test_quitting_lets_a_running_command_finish(cere, services, request):
    services.install_program("wpctl", 'touch "$HOME/began"; sleep 0.5; echo "Volume: 0.30"')
    phone = request.getfixturevalue("gateway").pair("desktop.control")
    phone.link.send("phone.command", **phone.signed("volume.set", {"percent": 30}))
    wait_for((cere.home / "began").exists)
    cere.ok("quit")
    assert phone.link.reply()["percent"] == 30
    assert [action["state"] for action in cere.json("phone", "actions", phone.id)] == ["completed"]


def test_revoking_cuts_it_off_and_stops_its_turn(cere, ollama, gateway):
    phone = gateway.pair("send")
    conversation = new_chat(cere)
    phone.command("conversation.send", conversation=conversation, text=ollama.script("a", {"ending": "hang"}))
    cere.ok("phone", "revoke", phone.id)
    with pytest.raises(ConnectionError):
        phone.next_event("none")
    with pytest.raises(RpcError, match="not paired"):
        phone.reconnect()
    assert cere.settle(conversation) == "stopped"


def test_grants_and_then_the_phone_lapse_after_ninety_days(cere, gateway):
    phone = gateway.pair("read")

    def after(change):
        cere.ok("quit")
        with contextlib.closing(sqlite3.connect(cere.state / "cere.sqlite")) as database, database:
            [(days,)] = database.execute("SELECT round((expires_at / 1000.0 - unixepoch()) / 86400) FROM phones")
            assert days == 90
            database.execute(f"UPDATE phones SET {change}")
        cere.ok("phone")
        phone.reconnect()

    after("grants = json_set(grants, '$[0].expiresAt', 1)")
    with pytest.raises(RpcError, match="not been granted"):
        phone.read("conversation.list", project=str(cere.project))
    with pytest.raises(RpcError, match="lapsed"):
        after("expires_at = 1")
    cere.ok("phone", "grant", phone.id, "read")
    phone.reconnect()
    assert phone.read("conversation.list", project=str(cere.project))["conversations"] == []


def test_slow_oversized_and_surplus_connections_are_dropped_and_a_phone_is_not(cere, gateway):
    phone = gateway.pair("read")
    idle = [socket.create_connection(("127.0.0.1", gateway.port), 30) for _ in range(60)]
    assert is_cut(idle[0])
    for request in [b"GET / HTTP/1.1\r\nX: " + b"a" * 9000, b"POST / HTTP/1.1\r\n\r\n", b"\0\r\n\r\n"]:
        connection = gateway.open_tls()
        connection.sendall(request)
        assert is_cut(connection)
    with pytest.raises(ConnectionError):
        Link(gateway).call("phone.signIn", phone="a" * 3000)
    chatty = Link(gateway)
    with pytest.raises(ConnectionError):
        [chatty.call("phone.challenge") for _ in range(4)]
    assert all(phone.read("phone.session") for _ in range(500))
    phone.reconnect()
    assert phone.read("phone.markdown", text="a" * 1_000_000)["html"].startswith("<p>aaa")
    assert is_cut(idle[-1])
    assert phone.read("phone.session")["phone"]["id"] == phone.id
    with pytest.raises((ConnectionError, ssl.SSLError)):
        phone.read("phone.markdown", text="a" * 9_000_000)


class ScriptedNtfy(ScriptedServer):
    def serve(self, exchange, path, body):
        exchange.reply(
            {"id": "1"} if body["topic"] == "mine" else {"error": "forbidden"}, 200 if body["topic"] == "mine" else 403
        )


def test_alerts_go_out_only_while_the_app_is_closed_and_carry_no_text(cere, agent, gateway):
    with contextlib.closing(ScriptedNtfy()) as ntfy:
        phone = gateway.pair("read")
        cere.ok("config", "set", "phone.ntfy", f"{ntfy.url}/theirs")
        assert "forbidden" in cere.run("phone", "alert").stderr
        cere.ok("config", "set", "phone.ntfy", f" {ntfy.url}/mine/ ")
        assert cere.run("key", "set", "ntfy", piped=b"tk_token\n").returncode == 0
        ntfy.requests.clear()
        cere.settle(cere.begin(agent, "seen in the open app"))
        phone.link.close()
        wait_for(lambda: not cere.json("phone")["phones"][0]["connected"])
        cere.begin(agent, cere.script("a", {"command": "make heron"}))
        [alert] = wait_for(lambda: ntfy.requests)
        assert alert["body"] == {
            "topic": "mine",
            "title": "Cere",
            "message": "Something is waiting for your answer.",
            "click": gateway.url,
        }
        assert (alert["path"], alert["headers"]["Authorization"]) == ("/", "Bearer tk_token")
        cere.ok("approve", cere.next_approval()["id"])
        wait_for(lambda: len(ntfy.requests) == 2)
        assert ntfy.requests[1]["body"]["message"] == "A turn has ended."


def test_a_backup_holds_no_phone_and_a_restore_keeps_them(cere, gateway):
    phone = gateway.pair("read", name="Kestrel")
    cere.ok("backup", "create", str(backup := cere.root / "backup.zip"))
    assert not any(word in backup.read_bytes() for word in [b"Kestrel", b"PRIVATE KEY"])
    cere.ok("backup", "restore", str(backup), "--yes")
    cere.ok("phone")
    phone.reconnect()
    assert phone.read("phone.session")["phone"]["grants"]
