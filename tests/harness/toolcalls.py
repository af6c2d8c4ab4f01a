"""Ways for a test to use Cere's tools: as a plain model, and as an MCP client."""

import json
import re
import subprocess
from typing import Any

from .profile import BIN, Profile
from .scripted_ollama import ScriptedOllama

Call = tuple[str, dict[str, Any]]


def enable(cere: Profile, *switches: str) -> None:
    for switch in switches:
        cere.rpc("setting.set", key=f"assistance.{switch}", value=True)


class Model:
    """A conversation with a scripted model that has desktop tools."""

    def __init__(self, cere: Profile, ollama: ScriptedOllama, **choices: Any) -> None:
        self.cere, self.ollama = cere, ollama
        usual = {"provider": "ollama", "model": "scripted-tools", "project": str(cere.project), "tools": True}
        self.id = cere.rpc("conversation.create", **usual | choices)["id"]

    def begin(self, *calls: Call) -> None:
        """Starts a turn in which the model makes these calls, one after another."""
        words = self.ollama.script(f"m{len(self.ollama.scripts)}", *({"calls": [call]} for call in calls))
        self.cere.rpc("conversation.send", conversation=self.id, text=words)

    def outcome(self) -> tuple[str, str]:
        """Waits for the turn. Gives the last call's state, and what the model was told."""
        self.cere.settle(self.id)
        messages = self.cere.rpc("conversation.messages", conversation=self.id)["messages"]
        last = [message for message in messages if message["role"] == "tool"][-1]
        return last["state"], last["detail"]

    def call(self, tool: str, **arguments: Any) -> tuple[str, str]:
        """For a call that needs no approval."""
        self.begin((tool, arguments))
        return self.outcome()

    def asks(self, tool: str, **arguments: Any) -> Any:
        """Gives the approval that the call waits for."""
        self.begin((tool, arguments))
        return self.cere.next_approval()

    def offered(self) -> list[str]:
        self.begin()
        self.cere.settle(self.id)
        return [tool["function"]["name"] for tool in self.ollama.bodies("/api/chat")[-1].get("tools", [])]


def latest_token(cere: Profile) -> str:
    """The token that a stand-in agent was last given."""
    return str(re.findall(r'"CERE_MCP_TOKEN": "(\w+)"', json.dumps(cere.standin_log()))[-1])


class McpClient:
    def __init__(self, cere: Profile, token: str | None = None) -> None:
        env = cere.env | ({"CERE_MCP_TOKEN": token} if token else {})
        self.process = subprocess.Popen(
            [BIN / "cere", "mcp"], env=env, cwd=cere.project, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0
        )
        self.last_id = 0
        self.greeting = self.request("initialize", protocolVersion="2025-06-18", clientInfo={"name": "test-agent"})
        self.write(json.dumps({"jsonrpc": "2.0", "method": "notifications/initialized"}))

    def write(self, line: str) -> None:
        assert self.process.stdin
        self.process.stdin.write(f"{line}\n".encode())

    def read(self) -> Any:
        assert self.process.stdout
        return json.loads(self.process.stdout.readline())

    def send(self, method: str, **params: Any) -> None:
        self.last_id += 1
        self.write(json.dumps({"jsonrpc": "2.0", "id": self.last_id, "method": method, "params": params}))

    def request(self, method: str, **params: Any) -> Any:
        self.send(method, **params)
        return self.read()

    def result(self) -> tuple[bool, str]:
        """Whether the call that was sent last succeeded, and its text."""
        result = self.read()["result"]
        return not result["isError"], result["content"][0]["text"]

    def call(self, tool: str, **arguments: Any) -> tuple[bool, str]:
        self.send("tools/call", name=tool, arguments=arguments)
        return self.result()

    def close(self) -> None:
        self.process.communicate()
