"""A stdio MCP server whose one tool, `ask`, has its client show the request that it is given."""

import json
import sys
from typing import Any


def send(**frame: Any) -> None:
    print(json.dumps({"jsonrpc": "2.0", **frame}), flush=True)


def main() -> None:
    call = None
    for line in sys.stdin:
        frame = json.loads(line)
        method = frame.get("method")
        if method is None:
            send(id=call, result={"content": [{"type": "text", "text": json.dumps(frame.get("result", frame))}]})
        elif method == "initialize":
            greeting = {"capabilities": {"tools": {}}, "serverInfo": {"name": "forms", "version": "1"}}
            send(id=frame["id"], result={"protocolVersion": frame["params"]["protocolVersion"], **greeting})
        elif method == "tools/list":
            send(
                id=frame["id"],
                result={"tools": [{"name": "ask", "description": "Asks.", "inputSchema": {"type": "object"}}]},
            )
        elif method == "tools/call":
            call = frame["id"]
            send(id="form", method="elicitation/create", params=frame["params"]["arguments"])
        elif "id" in frame:
            send(id=frame["id"], error={"code": -32601, "message": "unknown method"})


if __name__ == "__main__":
    main()
