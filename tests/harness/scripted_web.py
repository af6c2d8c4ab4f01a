"""Web pages and search engines, scripted on the loopback. The engines' markup is written from what open-source
clients say of it; the real engines are never contacted."""

import contextlib
import json
from collections.abc import Iterable
from html import escape
from typing import Any
from urllib.parse import quote

from .server import Exchange, ScriptedServer, Step

# Title, address and snippet. No test follows these addresses.
Hit = tuple[str, str, str]
HITS = [
    ("Lanterns & how to light them", "https://lanterns.example/light?wick=1&oil=2", "Trim the wick first."),
    ("Ölpreise für Laternen", "https://oil.example/preise", "Zwei Euro je Liter."),
]
CAPTCHA = '<title>DuckDuckGo</title><form id="challenge-form"><p>Select all squares with a duck.</form>'


def duckduckgo(hits: list[Hit]) -> str:
    def entry(title: str, link: str, snippet: str, kind: str) -> str:
        return (
            f'<div class="result results_links web-result {kind}"><div class="links_main result__body">'
            f'<h2 class="result__title">\n<a class="result__a" href="{escape(link)}">{escape(title)}</a></h2>'
            f'<a class="result__snippet" href="{escape(link)}"><b>{snippet[:4]}</b>{snippet[4:]}</a></div></div>'
        )

    if not hits:
        return '<div id="links"><div class="no-results">No results.</div></div>'
    page = entry("Buy lanterns", "https://duckduckgo.com/y.js?ad=1", "An advertisement", "result--ad")
    for number, (title, url, snippet) in enumerate(hits):
        wrapped = f"//duckduckgo.com/l/?uddg={quote(url, safe='')}&rut=0"
        page += entry(title, url if number % 2 else wrapped, snippet, "")
    return f'<div id="links" class="results">{page}</div>'


def brave(hits: list[Hit]) -> str:
    return '<div class="snippet" data-type="ad"><a href="/a/ad"><div class="title">Buy</div></a></div>' + "".join(
        f'<div class="snippet s1" data-type="web"><a href="{escape(url)}"><div class="site-name-content">Site</div>'
        f'<div class="title search-snippet-title">{escape(title)}</div></a>'
        f'<div class="generic-snippet"><div class="content t-primary">{snippet}</div></div></div>'
        for title, url, snippet in hits
    )


def mojeek(hits: list[Hit]) -> str:
    return '<ul class="results-standard">' + "".join(
        f'<li><a class="ob" href="{escape(url)}"><p class="i">site</p></a>'
        f'<h2><a class="title" href="{escape(url)}">{escape(title)}</a></h2><p class="s">{snippet}'
        for title, url, snippet in hits
    )


def searxng(hits: list[Hit]) -> str:
    results = [{"title": title, "url": url, "content": snippet} for title, url, snippet in hits]
    return json.dumps({"results": results, "unresponsive_engines": []})


class FormExchange(Exchange):
    def do_GET(self) -> None:  # noqa: N802
        form = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        self.record(form)
        with contextlib.suppress(ConnectionError):
            self.server.serve(self, self.path.partition("?")[0], form)

    do_POST = do_GET  # noqa: N815


class ScriptedWeb(ScriptedServer):
    def __init__(self) -> None:
        super().__init__()
        self.RequestHandlerClass = FormExchange
        self.pages: dict[str, Step] = {}
        self.find(HITS)

    def find(self, hits: list[Hit]) -> None:
        for engine in duckduckgo, brave, mojeek:
            self.page(f"/{engine.__name__}", engine(hits))
        self.page("/search", searxng(hits), "application/json")

    def page(
        self,
        path: str,
        body: str | bytes | Iterable[bytes] = "",
        kind: str = "text/html; charset=utf-8",
        status: int = 200,
        headers: Step | None = None,
    ) -> str:
        """Gives the page's address."""
        pieces = [body.encode()] if isinstance(body, str) else [body] if isinstance(body, bytes) else body
        if isinstance(pieces, list):
            # Qt sometimes repeats a GET whose reply ends only with its connection.
            headers = {"Content-Length": str(len(pieces[0]))} | (headers or {})
        self.pages[path] = {"kind": kind, "pieces": pieces, "status": status, "headers": headers}
        return self.url + path

    def stalled(self) -> Iterable[bytes]:
        yield b"<p>A beginning"
        self.closing.wait()

    def serve(self, exchange: Exchange, path: str, body: Any) -> None:
        if path in self.pages:
            exchange.stream(**self.pages[path])
        else:
            super().serve(exchange, path, body)

    def paths(self) -> list[str]:
        return [request["path"].partition("?")[0] for request in self.requests]
