"""Prints TypeScript declarations for what phones get of the protocol, so that the app is checked against it."""

import json
from pathlib import Path
from typing import Any

SCHEMA = json.loads((Path(__file__).resolve().parents[1] / "docs/protocol.schema.json").read_text())
SCALARS = {"string": "string", "integer": "number", "number": "number", "boolean": "boolean"}


def type_of(schema: dict[str, Any]) -> str:
    if "enum" in schema:
        return " | ".join(json.dumps(name) for name in schema["enum"])
    if schema.get("type") == "array":
        return f"({type_of(schema['items'])})[]"
    if schema.get("type") != "object":
        return SCALARS.get(schema.get("type", ""), "unknown")
    required = schema.get("required", [])
    fields = (
        f"{name}{'' if name in required else '?'}: {type_of(each)}" for name, each in schema["properties"].items()
    )
    return "{" + "; ".join(fields) + "}"


def methods_for(caller: str) -> str:
    return "".join(
        f'"{name}": {{params: {type_of(each["params"])}; result: {type_of(each["result"])}}};\n'
        for name, each in SCHEMA["methods"].items()
        if caller in each["callers"]
    )


EVENTS = "".join(
    f'"{name}": {type_of(each["params"])};\n' for name, each in SCHEMA["events"].items() if "phone" in each["hearers"]
)

print(f"""declare module "protocol" {{
interface Reads {{{methods_for("phone")}}}
interface Commands {{{methods_for("signingPhone")}}}
interface Methods extends Reads, Commands {{{methods_for("stranger")}}}
interface Events {{{EVENTS}}}
type Approval = Events["approval.requested"];
type Conversation = Events["conversation.changed"];
type Message = Events["message.added"];
type PhoneSession = Reads["phone.session"]["result"];
}}""")
