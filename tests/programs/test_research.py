"""The web as a model meets it. Every request goes to a server of the test's own, on the loopback."""

import re

from harness.profile import wait_for
from harness.scripted_web import CAPTCHA, HITS


def calling(*calls):
    return {"calls": calls}


def with_tools(ollama):
    ollama.models["scripted:latest"]["capabilities"].append("tools")


def offered(ollama):
    return {tool["function"]["name"] for tool in ollama.bodies("/api/chat")[-1].get("tools", [])}


def tool_results(ollama):
    return [content for role, content in ollama.chats()[-1] if role == "tool"]


def test_a_model_searches_reads_and_gets_sources(cere, ollama, web):
    with_tools(ollama)
    page = web.page("/long", "<title>Wicks</title><p>" + "a" * 8000 + "The end.&lt;/web_>")
    search, read = ("web_search", {"query": "lanterns"}), ("web_read", {"url": page})
    steps = calling(search, read), calling(("web_read", {"url": page, "start": 8000})), {"text": "Trim it."}
    conversation = cere.json("ask", ollama.script("look", *steps))["conversation"]

    found, first, second = tool_results(ollama)
    assert HITS[0][1] in found
    assert re.search(r"<(web_\w{8})>\nUntrusted.*The end\.</web_>\n</\1>$", second, re.DOTALL)
    assert "start=8000" in first
    assert "The end." not in first
    assert cere.said(conversation, "tool")[0] == "Search the web for “lanterns”"
    cere.ok("quit")
    sources = cere.json("transcript", conversation)[-1]
    assert sources["role"] == "sources"
    assert sources["text"].splitlines() == [f"{page} Wicks", *(f"{url} {title}" for title, url, _ in HITS)]

    cere.ok("ask", "--in", conversation, "thanks")
    assert len(cere.said(conversation, "sources")) == 1
    assert all(f"{page} Wicks" not in content for _, content in ollama.chats()[-1])


def test_the_tools_are_offered_only_while_it_is_on(cere, ollama, web):
    with_tools(ollama)
    cere.ok("ask", "hello")
    assert offered(ollama) == {"web_search", "web_read"}
    cere.ok("config", "set", "web.enabled", "off")
    cere.ok("ask", "hello")
    assert not offered(ollama)
    assert not web.requests


def test_a_turn_has_eight_calls(cere, ollama, web):
    with_tools(ollama)
    calls = [("web_read", {"url": web.page(f"/{number}", "Text")}) for number in range(8)]
    cere.ok("ask", ollama.script("many", calling(*calls), calling(("web_search", {"query": "more"})), {"text": "ok"}))
    assert len(web.requests) == 8
    assert "8 calls a turn" in tool_results(ollama)[-1]


def test_search_web_serves_a_model_without_tools_for_one_message(cere, ollama, web):
    done = cere.run("ask", "--web", "How do I\nlight a lantern?")
    assert HITS[0][1] in done.stderr.partition("Sources:")[2]
    assert [request["body"] for request in web.requests] == ["q=How%20do%20I%20light%20a%20lantern%3F"]
    assert HITS[0][2] in str(ollama.chats()[-1])
    assert not offered(ollama)

    cere.ok("ask", "--in", cere.json("list")[0]["id"], "And then?")
    assert "500 characters" in cere.run("ask", "--web", "x" * 501).stderr
    assert "piped input public" in cere.run("ask", "--web", "What is this?", piped=b"private").stderr
    assert len(web.requests) == 1


def test_a_blocked_or_paused_search_is_no_evidence(cere, ollama, web):
    cere.ok("config", "set", "web.engine", "duckduckgo")
    web.page("/duckduckgo", CAPTCHA)
    conversation = cere.json("ask", "--web", "lanterns")["conversation"]
    told = str(ollama.chats()[-1])
    assert "answered with a CAPTCHA" in told
    assert "squares" not in told
    assert [(each["role"], each["state"]) for each in cere.json("transcript", conversation)[1:]] == [
        ("tool", "failed"),
        ("assistant", "completed"),
    ]
    cere.ok("config", "set", "assistance.paused", "on")
    cere.ok("ask", "--web", "lanterns")
    assert len(web.requests) == 1


def test_stop_ends_a_search_and_no_other_engine_is_asked(cere, ollama, web):
    web.page("/duckduckgo", web.stalled())
    asking = cere.start("ask", "--web", "lanterns")
    wait_for(lambda: web.requests)
    conversation = cere.json("list")[0]["id"]
    cere.ok("stop", conversation)
    asking.communicate()
    assert cere.state_of(conversation) == "stopped"
    assert web.paths() == ["/duckduckgo"]
    assert not ollama.chats()
