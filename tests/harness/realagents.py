"""The real agents, with an empty home and a dummy key, against a scripted model."""

import contextlib
import os
import subprocess
from collections.abc import Iterator
from pathlib import Path

from .profile import Profile
from .scripted_vendors import ScriptedVendors

CODEX_CONFIG = """
model_provider = "scripted"
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false
otel.metrics_exporter = "none"
features = {{ plugins = false, apps = false, daemon_auto_start = false }}

[model_providers.scripted]
name = "scripted"
base_url = "{url}/v1"
wire_api = "responses"
env_key = "SCRIPTED_KEY"
request_max_retries = 0
stream_max_retries = 0
"""


def installed_modules() -> Path:
    return Path(os.environ["CERE_TEST_AGENTS"]) / "node_modules"


@contextlib.contextmanager
def offline_agents(cere: Profile) -> Iterator[ScriptedVendors]:
    modules = installed_modules()
    with contextlib.closing(ScriptedVendors()) as server:
        (cere.home / ".codex").mkdir()
        (cere.home / ".codex/config.toml").write_text(CODEX_CONFIG.format(url=server.url))
        subprocess.run(["git", "init", "-q", cere.project], check=True, env=cere.env)
        cere.env |= {
            "CERE_CODEX_BIN": str(next(modules.glob("@openai/codex-linux-*/vendor/*/bin/codex"))),
            "CERE_CLAUDE_BIN": str(
                min(modules.glob("@anthropic-ai/claude-code-linux-*/claude"), key=lambda path: len(str(path)))
            ),
            "SCRIPTED_KEY": "dummy",
            "ANTHROPIC_BASE_URL": server.url,
            "ANTHROPIC_API_KEY": "dummy",
            "CLAUDE_CODE_MAX_RETRIES": "0",
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
            "DISABLE_AUTOUPDATER": "1",
            "CLAUDE_CODE_TMPDIR": cere.env["TMPDIR"],
            "XDG_RUNTIME_DIR": cere.env["TMPDIR"],
        }
        cere.ok("config", "set", "agents.passApiKeys", "true")
        yield server
