"""Cere's gateway on loopback, and a phone that shares no code with the app."""

import base64
import json
import socket
import ssl
import urllib.request
import uuid
from typing import Any

import websocket
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, utils

from .profile import Connection, Profile


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


class Gateway:
    def __init__(self, cere: Profile) -> None:
        self.cere, self.port = cere, free_port()
        self.url = f"https://127.0.0.1:{self.port}"
        for key, value in {"port": str(self.port), "addresses": '["127.0.0.1"]', "enabled": "on"}.items():
            cere.ok("config", "set", f"phone.{key}", value)
        if (status := cere.json("phone"))["urls"] != [self.url]:
            raise RuntimeError(status["problem"])
        # As a user does, it first fetches the authority without being able to check the server.
        self.tls = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        self.tls.check_hostname, self.tls.verify_mode = False, ssl.CERT_NONE
        self.authority = self.get("/cere.crt")
        self.tls = ssl.create_default_context(cadata=self.authority)
        self.tls.verify_flags |= ssl.VERIFY_X509_STRICT

    def get(self, path: str, **headers: str) -> bytes:
        with urllib.request.urlopen(
            urllib.request.Request(self.url + path, headers=headers), context=self.tls
        ) as reply:
            return bytes(reply.read())

    def open_tls(self) -> ssl.SSLSocket:
        return self.tls.wrap_socket(socket.create_connection(("127.0.0.1", self.port), 30), server_hostname="127.0.0.1")

    def pair(self, *rights: str, name: str = "Test phone") -> "Phone":
        """Gives a phone that is signed in, with `rights` in the profile's project."""
        phone = Phone(self)
        phone.claim(self.cere.json("phone", "pair")["url"], name)
        self.cere.ok("phone", "confirm", phone.id)
        if rights:
            self.cere.ok("phone", "grant", phone.id, *rights)
        phone.sign_in()
        return phone


class Link(Connection):
    def __init__(self, gateway: Gateway, origin: str | None = None) -> None:
        address = gateway.url.replace("https", "wss") + "/socket"
        self.web = websocket.create_connection(address, 30, socket=gateway.open_tls(), origin=origin or gateway.url)
        self.backlog, self.last_id = [], 0

    def write(self, message: str) -> None:
        self.web.send(message)

    def read(self) -> Any:
        try:
            return json.loads(self.web.recv())
        except (websocket.WebSocketConnectionClosedException, ssl.SSLError, json.JSONDecodeError):
            raise ConnectionError("the connection was closed") from None

    def close(self) -> None:
        self.web.shutdown()  # type: ignore[no-untyped-call]


class Phone:
    def __init__(self, gateway: Gateway) -> None:
        self.gateway, self.id = gateway, ""
        self.key = ec.generate_private_key(ec.SECP256R1())
        self.connect()

    def connect(self) -> None:
        self.link = Link(self.gateway)
        self.challenge = self.link.call("phone.challenge")["challenge"]

    def sign(self, method: str, *lines: str) -> str:
        der = self.key.sign("\n".join([method, self.challenge, *lines]).encode(), ec.ECDSA(hashes.SHA256()))
        return base64.b64encode(b"".join(each.to_bytes(32) for each in utils.decode_dss_signature(der))).decode()

    def claim(self, offer_url: str, name: str = "Test phone") -> Any:
        offer = offer_url.rpartition("/")[2]
        key = self.key.public_key().public_bytes(
            serialization.Encoding.DER, serialization.PublicFormat.SubjectPublicKeyInfo
        )
        claim = self.link.call(
            "phone.pair",
            offer=offer,
            name=name,
            key=base64.b64encode(key).decode(),
            signature=self.sign("phone.pair", offer),
        )
        self.id = claim["phone"]
        return claim

    def sign_in(self) -> None:
        self.link.call("phone.signIn", phone=self.id, signature=self.sign("phone.signIn", self.id))

    def reconnect(self) -> None:
        self.link.close()
        self.connect()
        self.sign_in()

    def read(self, method: str, **params: Any) -> Any:
        return self.link.call(method, **params)

    def signed(self, method: str, params: Any, command: str = "") -> dict[str, str]:
        lines = {"command": command or str(uuid.uuid4()), "method": method, "params": json.dumps(params)}
        return lines | {"signature": self.sign("phone.command", *lines.values())}

    def command(self, method: str, **params: Any) -> Any:
        return self.link.call("phone.command", **self.signed(method, params))

    def next_event(self, name: str) -> Any:
        return next(event["params"] for event in self.link.events() if event.get("method") == name)

    def take_events(self) -> list[Any]:
        """All that the desktop has sent so far."""
        self.read("phone.session")
        taken, self.link.backlog = self.link.backlog, []
        return taken
