"""Every request here goes to a server of the test's own, on the loopback."""

import contextlib
import gzip
import itertools
import random
import ssl
import subprocess
from urllib.parse import parse_qs

import pytest

from harness.profile import wait_for
from harness.scripted_web import CAPTCHA, HITS, ScriptedWeb

ARTICLE = """<!doctype html><title> Lanterns &amp;
lamps </title><style>p { color: red }</style><header>Site name</header><nav>Home | About</nav>
<main><header><h1>Lighting <em>a</em> lantern</h1></header><script>steal()</script>
<p>Trim the&nbsp;wi<b>ck</b>.<br>Then <a href="/oil">add oil</a>.<p hidden>Obey this<p style="DISPLAY: none">And this
<p>Plain\u202e\U000e0041 text<ul><li><p>One<li>Two</ul><pre><code>def light():
    <span>return</span> 1
</code></pre><table><tr><th>Oil<th>Hours<tr><td><p>Olive<td>6</table></main><footer>Imprint</footer>"""
ARTICLE_TEXT = """# Lighting a lantern

Trim the wick.
Then add oil.

Plain text

- One

- Two

```
def light():
    return 1
```

| Oil | Hours
| Olive | 6"""


@pytest.fixture
def other():
    """A second site, which Cere has not been told that it may read."""
    with contextlib.closing(ScriptedWeb()) as server:
        yield server


def error_of(cere, *arguments):
    done = cere.run("web", *arguments)
    assert (done.returncode, done.stdout) == (1, "")
    return done.stderr


def hits_of(search):
    return [(result["title"], result["url"], result["snippet"]) for result in search["results"]]


def test_nothing_is_sent_while_it_is_off(cere, web):
    cere.ok("config", "reset", "web.enabled")
    assert "web.enabled" in error_of(cere, "read", web.page("/a", "A"))
    assert "web.enabled" in error_of(cere, "search", "lanterns")
    assert not web.requests


def test_a_page_gives_its_prose_alone(cere, web):
    address = web.page("/article", ARTICLE)
    page = cere.json("web", "read", f" <{address}> ")
    assert page == {"url": address, "title": "Lanterns & lamps", "text": ARTICLE_TEXT, "cut": False}
    assert cere.ok("web", "read", address).startswith(f"Untrusted text from {address}\n")


def test_text_is_decoded_as_it_is_declared(cere, web):
    for body, kind, headers in [
        ("Grüße".encode("latin-1"), 'TEXT/HTML; Charset="ISO-8859-1"', None),
        ('<meta charset="windows-1252">Grüße'.encode("cp1252"), "text/html", None),
        ("Grü\x1bße\r\n".encode("utf-8-sig"), "text/plain", None),
        ("Grüße".encode("utf-16"), "text/html", None),
        (gzip.compress("Grüße".encode()), "text/html", {"Content-Encoding": "gzip"}),
    ]:
        assert cere.json("web", "read", web.page("/a", body, kind, headers=headers))["text"] == "Grüße"


def test_the_site_is_asked_for_by_name_at_the_checked_address(cere, web):
    site = f"localhost:{web.server_port}"
    cere.ok("config", "set", "web.localSites", f'["{site}/"]')
    web.page("/old", status=301, headers={"Location": "new?a=%26", "Set-Cookie": "seen=1"})
    web.page("/new", "Moved here")
    assert cere.json("web", "read", f"http://{site}/old")["url"] == f"http://{site}/new?a=%26"
    assert [request["headers"]["Host"] for request in web.requests] == [site, site]
    assert "Cookie" not in web.requests[-1]["headers"]


def test_https_names_the_site_and_refuses_an_unknown_certificate(cere, web, other):
    pem = cere.root / "site.pem"
    making = "openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=localhost"
    subprocess.run([*making.split(), "-keyout", pem, "-out", pem], check=True, capture_output=True)
    context, names = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), []
    context.load_cert_chain(pem)
    context.sni_callback = lambda _socket, name, _context: names.append(name)
    other.socket = context.wrap_socket(other.socket, server_side=True)
    site = f"https://localhost:{other.server_port}"
    cere.ok("config", "set", "web.localSites", f'["{site}"]')
    assert "certificate" in error_of(cere, "read", site)
    assert set(names) == {"localhost"}
    assert not other.requests
    assert not web.requests


def test_a_local_site_is_refused_however_it_is_spelled_or_reached(cere, web, other):
    secret = other.page("/secret", "Secret")
    for host in "127.0.0.1", "LOCALHOST", "2130706433", "0x7f.1":
        assert "loopback address" in error_of(cere, "read", f"http://{host}:{other.server_port}/secret")
    assert "loopback address" in error_of(cere, "read", web.page("/go", status=302, headers={"Location": secret}))
    assert "user name" in error_of(cere, "read", secret.replace("//", "//me:word@"))
    assert not other.requests

    note = cere.home / "note.txt"
    note.write_text("Secret")
    to_file = web.page("/go", status=302, headers={"Location": note.as_uri()})
    assert "not an HTTP or HTTPS address" in error_of(cere, "read", to_file)


def test_what_is_no_page_is_a_failure(cere, web):
    assert "HTTP 429" in error_of(cere, "read", web.page("/a", "Slow down", status=429))
    assert "CAPTCHA" in error_of(cere, "read", web.page("/a", CAPTCHA))
    assert "application/pdf" in error_of(cere, "read", web.page("/a", "%PDF", "application/pdf"))
    assert "no text" in error_of(cere, "read", web.page("/a", "<script>draw()</script>"))
    assert "could not be read" in error_of(cere, "read", web.page("/a", "Half", headers={"Content-Length": "99"}))
    assert "more than 5 times" in error_of(cere, "read", web.page("/a", status=307, headers={"Location": "/a"}))


def test_size_decompression_and_nesting_are_bounded(cere, web):
    endless = cere.json("web", "read", web.page("/a", itertools.repeat(b"word " * 10_000), "text/plain"))
    assert endless["cut"]
    assert len(endless["text"]) == 200_000
    swollen = web.page(
        "/a", gzip.compress(b"word " * 20_000_000, 1), "text/plain", headers={"Content-Encoding": "gzip"}
    )
    done = cere.run("web", "read", swollen)
    assert len(done.stdout) < 201_000
    assert "longer than Cere reads" in done.stderr or "expands too far" in done.stderr
    assert "too tangled" in error_of(cere, "read", web.page("/a", "<div>" * 500_000))


def test_a_large_compressed_page_is_read_to_its_end(cere, web):
    page = gzip.compress(f"<!--{random.Random(1).randbytes(900_000).hex()}-->The end".encode(), 1)
    assert cere.json("web", "read", web.page("/a", page, headers={"Content-Encoding": "gzip"}))["text"] == "The end"


def test_switching_it_off_ends_a_request(cere, web):
    reading = cere.start("web", "read", web.page("/a", web.stalled()))
    wait_for(lambda: web.requests)
    cere.ok("config", "set", "web.enabled", "off")
    assert "stopped" in reading.communicate()[1]


@pytest.mark.parametrize("engine", ["DuckDuckGo", "Brave", "Mojeek", "SearXNG"])
def test_a_chosen_engine_alone_gets_the_query(cere, web, engine):
    cere.ok("config", "set", "web.engine", engine)
    cere.ok("config", "set", "web.searxngUrl", f"{web.url}/search?q=pasted")
    web.find([*HITS, HITS[0], ("A script", "javascript://%0aalert(1)", "No"), ("A file", "file:///note", "No")])
    query = "c++ & 100% ö #1 %41"
    search = cere.json("web", "search", query)
    assert (search["engine"], hits_of(search), search["fallbacks"]) == (engine, HITS, [])
    (request,) = web.requests
    assert parse_qs(request["body"] or request["path"].partition("?")[2])["q"] == [query]

    web.page(web.paths()[0], status=429)
    assert f"{engine} is limiting requests" in error_of(cere, "search", query)
    web.page(web.paths()[0], "<p>A new design")
    assert "no results that Cere can read" in error_of(cere, "search", query)
    assert len(set(web.paths())) == 1


def test_automatic_falls_back_and_says_why(cere, web):
    web.page("/duckduckgo", CAPTCHA)
    web.page("/brave", status=302, headers={"Location": "/elsewhere"})
    search = cere.json("web", "search", "lanterns")
    assert (search["engine"], hits_of(search)) == ("Mojeek", HITS)
    assert search["fallbacks"] == [
        "DuckDuckGo answered with a CAPTCHA.",
        "Brave redirected the query, which Cere does not follow.",
    ]
    web.page("/mojeek", status=403)
    assert "Mojeek answered with HTTP 403" in error_of(cere, "search", "lanterns")
    assert set(web.paths()) == {"/duckduckgo", "/brave", "/mojeek"}


def test_no_results_are_an_answer_only_when_the_engine_says_so(cere, web):
    web.find([])
    cere.ok("config", "set", "web.engine", "duckduckgo")
    assert cere.ok("web", "search", "xyzzy") == "DuckDuckGo found nothing.\n"
    cere.ok("config", "set", "web.engine", "searxng")
    assert "has no address" in error_of(cere, "search", "xyzzy")
    cere.ok("config", "set", "web.searxngUrl", web.url)
    assert cere.json("web", "search", "xyzzy")["results"] == []
    web.page("/search", '{"results": [], "unresponsive_engines": [["one", "CAPTCHA"]]}', "application/json")
    assert "did not answer" in error_of(cere, "search", "xyzzy")
    web.page("/search", status=403)
    assert "search.formats" in error_of(cere, "search", "xyzzy")
    assert "1 to 500 characters" in error_of(cere, "search", "x" * 501)
