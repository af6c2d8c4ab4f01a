"""Reading a page from a server on the loopback, beside Python's own fetching and tokenising."""

import contextlib
import urllib.request
from functools import partial
from html.parser import HTMLParser

from harness.profile import Profile
from harness.scripted_ollama import ScriptedOllama
from harness.scripted_web import ScriptedWeb
from harness.xdesktop import XDesktop
from measure import median_ms, report

SECTION = (
    '<section class="part"><h2 id="oil">Oil</h2><p>Trim the <a href="/wick">wick</a>, then <em>wait</em> a minute.'
    "<ul><li>Olive<li>Paraffin</ul><pre><code>light(lantern)</code></pre></section>\n"
)


def tokenise(address: str) -> None:
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(address) as page:
        HTMLParser().feed(page.read().decode())


def web_read(cere: Profile, _desktop: XDesktop, _ollama: ScriptedOllama) -> None:
    with contextlib.closing(ScriptedWeb()) as web:
        cere.ok("config", "set", "web.enabled", "on")
        cere.ok("config", "set", "web.localSites", f'["{web.url}"]')
        for kilobytes in 100, 2000:
            address = web.page("/page", SECTION * (kilobytes * 1000 // len(SECTION)))
            ours = median_ms(partial(cere.ok, "web", "read", address))
            baseline = f"urllib and html.parser, running: {median_ms(partial(tokenise, address)):.0f} ms"
            report(f"`cere web read`, {kilobytes} kB of HTML", f"{ours:.0f} ms", "", baseline)
