"""Memory's graph projection on a real Neo4j server."""

import base64
import contextlib
import json
import os
import signal
import socket
import subprocess
import urllib.request

import pytest

from harness.memory import Memory
from harness.profile import wait_for

PASSWORD = "only-for-this-test"
CONFIGURATION = """
server.default_listen_address=127.0.0.1
server.http.enabled=true
server.http.listen_address=127.0.0.1:{http}
server.bolt.enabled=true
server.bolt.listen_address=127.0.0.1:{bolt}
server.memory.pagecache.size=32m
db.tx_log.preallocate=false
dbms.usage_report.enabled=false
"""


def free_port():
    with contextlib.closing(socket.create_server(("127.0.0.1", 0))) as probe:
        return probe.getsockname()[1]


class Neo4j:
    def __init__(self, home):
        port = free_port()
        self.url = f"http://127.0.0.1:{port}"
        (home / "conf").mkdir()
        (home / "conf/neo4j.conf").write_text(CONFIGURATION.format(http=port, bolt=free_port()))
        java = ["java", "-Xmx512m", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"]
        java += ["-cp", f"{os.environ['CERE_TEST_NEO4J']}/*"]
        options = {"env": {"PATH": "/usr/bin", "NEO4J_HOME": str(home), "NEO4J_CONF": f"{home}/conf"}, "cwd": home}
        subprocess.run(
            [*java, "org.neo4j.cli.AdminTool", "dbms", "set-initial-password", PASSWORD], check=True, **options
        )
        entry = "org.neo4j.server.CommunityEntryPoint", f"--home-dir={home}", f"--config-dir={home}/conf"
        self.process = subprocess.Popen([*java, *entry], **options)

    def query(self, statement):
        headers = {"Content-Type": "application/json"}
        headers["Authorization"] = "Basic " + base64.b64encode(f"neo4j:{PASSWORD}".encode()).decode()
        body = json.dumps({"statement": statement}).encode()
        request = urllib.request.Request(f"{self.url}/db/neo4j/query/v2", body, headers)
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as reply:
            return [row[0] for row in json.load(reply)["data"]["values"]]

    def is_up(self):
        with contextlib.suppress(OSError, KeyError):
            return self.query("RETURN 1")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    neo4j = Neo4j(tmp_path_factory.mktemp("neo4j"))
    with neo4j.process:
        try:
            wait_for(neo4j.is_up, 300)
            yield neo4j
        finally:
            neo4j.process.kill()


@pytest.fixture
def memory(cere, server):
    server.query("MATCH (n) DETACH DELETE n")
    cere.env["CERE_NEO4J_AUTH"] = f"neo4j/{PASSWORD}"
    return Memory(cere)


def chain(memory):
    """Three facts in a row. SQLite's own walk goes two hops."""
    return [
        memory.state("checkout", "dependsOn", "ledger", objectType="component"),
        memory.state("ledger", "dependsOn", "vault", objectType="component"),
        memory.state("vault", "hasStatus", "frozen"),
    ]


def claims(server):
    return set(server.query("MATCH (a:Assertion) RETURN a.id"))


def test_it_gets_no_text_and_adds_a_third_hop(cere, server, memory):
    facts = chain(memory)
    assert "vault has status frozen" not in memory.recall("checkout")
    memory.set("neo4jUrl", server.url)
    memory.catch_up("Neo4j", 120)
    assert claims(server) == set(facts)
    wait_for(lambda: "vault has status frozen" in memory.recall("checkout"), 120)
    stored = json.dumps(server.query("MATCH (n) RETURN properties(n)"))
    assert not any(word in stored for word in ("checkout", "ledger", "frozen", cere.project.name))


def test_an_erasure_waits_for_it_and_is_never_recalled_meanwhile(cere, server, memory):
    memory.set("neo4jUrl", server.url)
    facts = chain(memory)
    wait_for(lambda: claims(server) == set(facts), 120)
    memory.catch_up("Neo4j")
    server.process.send_signal(signal.SIGSTOP)
    try:
        assert cere.json("memory", "forget", facts[2], "--yes", "--wait")["waitingFor"] == ["Neo4j"]
        recalled = memory.call("recall", text="checkout vault")
        assert recalled["degraded"]
        assert recalled["items"]
        assert "frozen" not in json.dumps(recalled)
    finally:
        server.process.send_signal(signal.SIGCONT)
    wait_for(lambda: not memory.call("status")["erasures"][0]["waitingFor"], 120)
    assert claims(server) == set(facts[:2])
    assert server.query("MATCH (n:Observation) RETURN count(n)") == [2]


def test_a_rebuild_replaces_the_generation_and_turning_it_off_empties_it(cere, server, memory):
    def generations():
        return set(server.query("MATCH (n:Cere) RETURN DISTINCT split(n.key, ':')[0]"))

    memory.set("neo4jUrl", server.url)
    facts = chain(memory)
    wait_for(lambda: claims(server) == set(facts), 120)
    first = generations()
    cere.ok("memory", "reindex")
    wait_for(lambda: not generations() & first, 120)
    assert claims(server) == set(facts)
    memory.set("neo4jUrl", "")
    wait_for(lambda: not generations())


def test_missing_credentials_are_named(cere, server):
    memory = Memory(cere)
    memory.set("neo4jUrl", server.url)
    wait_for(lambda: "CERE_NEO4J_AUTH" in memory.service("Neo4j")["state"])
