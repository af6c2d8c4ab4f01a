"""A real Ollama server with a real, very small model."""

import contextlib
import os
import socket
import subprocess

import pytest

from harness.profile import wait_for

TEMPLATE = "{{ range .Messages }}<|im_start|>{{ .Role }}\n{{ .Content }}<|im_end|>\n{{ end }}<|im_start|>assistant\n"


@pytest.fixture(scope="session")
def address(tmp_path_factory):
    home = tmp_path_factory.mktemp("ollama")
    with contextlib.closing(socket.create_server(("127.0.0.1", 0))) as probe:
        host = f"127.0.0.1:{probe.getsockname()[1]}"
    options = {
        "env": {"HOME": str(home), "OLLAMA_HOST": host, "PATH": "/usr/bin"},
        "stdout": subprocess.DEVNULL,
        "stderr": subprocess.DEVNULL,
    }
    program = os.environ["CERE_TEST_OLLAMA"]
    recipe = home / "Modelfile"
    recipe.write_text(
        f'FROM {os.environ["CERE_TEST_MODEL"]}\nTEMPLATE """{TEMPLATE}"""\n'
        "PARAMETER temperature 0\nPARAMETER num_thread 1\nPARAMETER stop <|im_end|>\n"
    )
    with subprocess.Popen([program, "serve"], **options) as server:
        try:
            wait_for(lambda: subprocess.run([program, "list"], check=False, **options).returncode == 0)
            subprocess.run([program, "create", "smollm2", "-f", recipe], check=True, **options)
            yield host
        finally:
            server.terminate()
