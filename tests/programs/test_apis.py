import json
from unittest.mock import ANY

import pytest

from harness.scripted_apis import APIS


def only(provider):
    return pytest.mark.parametrize("api", [provider], indirect=True)


def ask(cere, api, *arguments):
    done = cere.run("ask", "--provider", api.provider, "--json", *arguments)
    return json.loads(done.stdout), done


def status(cere, api):
    return cere.json("providers", api.provider)[0]["status"]


def events(*payloads):
    return b"".join(b"data: " + json.dumps(payload).encode() + b"\n\n" for payload in payloads)


def delta(reason=None, **fields):
    return {"choices": [{"delta": fields, "finish_reason": reason}]}


def test_nothing_is_set_up_at_first(cere):
    found = {each["id"]: each["status"]["readiness"] for each in cere.json("providers") if each["kind"] == "api"}
    assert found == dict.fromkeys(APIS, "notSetUp")


def test_with_no_key_nothing_is_requested(cere, api):
    cere.ok("config", "set", f"{api.provider}.url", api.url)
    assert status(cere, api)["key"] == "missing"
    assert f"cere key set {api.provider}" in ask(cere, api, "--model", "scripted", "hello")[1].stderr
    assert not api.requests


def test_the_catalog_is_read_to_its_last_page_and_no_model_is_picked(cere, api):
    api.connect(cere)
    cere.ok("config", "reset", f"{api.provider}.model")
    assert [model["id"] for model in status(cere, api)["models"]] == api.models
    assert f"{api.provider}.model" in ask(cere, api, "hello")[1].stderr
    assert not api.chats()


def test_a_typed_model_needs_no_catalog(cere, api):
    api.has_catalog = False
    api.connect(cere)
    assert ask(cere, api, "hello")[0]["text"] == "ok"
    cere.ok("config", "reset", f"{api.provider}.model")
    assert status(cere, api)["readiness"] == "noModels"
    assert ask(cere, api, "--model", "scripted-mini", "hello")[0]["text"] == "ok"


def test_a_wrong_path_can_be_corrected_in_the_same_conversation(cere, api):
    api.connect(cere)
    cere.ok("config", "set", f"{api.provider}.url", f"{api.url}/wrong")
    reply, done = ask(cere, api, "hello")
    assert f"{api.provider}.url" in done.stderr
    cere.ok("config", "set", f"{api.provider}.url", api.url)
    assert cere.ok("ask", "--in", reply["conversation"], "again") == "ok\n"


def test_a_filtered_reply_is_no_success(cere, api):
    api.connect(cere)
    reply, done = ask(cere, api, api.script("a", {"text": "Half", "ending": "filtered"}))
    assert (reply["state"], reply["text"]) == ("incomplete", "Half")
    assert "ended the reply" in done.stderr


@only("openai")
def test_a_key_in_the_environment_makes_no_default(cere, api):
    cere.env |= {"OPENAI_BASE_URL": api.url, "OPENAI_API_KEY": api.key}
    cere.ok("config", "set", "openai.model", "scripted")
    assert "never chosen for you" in cere.run("ask", "hello").stderr
    assert not api.requests
    assert status(cere, api)["readiness"] == "ready"
    assert "No provider is ready" in cere.run("ask", "hello").stderr
    cere.ok("config", "set", "conversations.provider", "openai")
    assert cere.ok("ask", "hello") == "ok\n"


@only("anthropic")
def test_claude_is_asked_for_its_listed_output_limit(cere, api):
    api.connect(cere)
    cere.ok("quit")
    ask(cere, api, "hello")
    ask(cere, api, "--model", "scripted-mini", "hello")
    assert [body["max_tokens"] for body in api.bodies("/messages")] == [64000, 4096]
    assert "32768 tokens" in ask(cere, api, "--model", "scripted-mini", "1" * 40000)[1].stderr
    assert ask(cere, api, "1" * 40000)[0]["text"] == "ok"


@only("google")
def test_google_takes_a_model_as_its_catalog_names_it_and_reports_a_blocked_message(cere, api):
    api.connect(cere)
    assert ask(cere, api, "--model", "models/scripted", "hello")[0]["text"] == "ok"
    ask(cere, api, "--model", "a/b?c", "hello")
    assert api.requests[-1]["path"] == "/v1beta/models/a%2Fb%3Fc:streamGenerateContent?alt=sse"
    blocked = {"raw": events({"promptFeedback": {"blockReason": "PROHIBITED_CONTENT"}})}
    assert "PROHIBITED_CONTENT" in ask(cere, api, api.script("a", blocked))[1].stderr


def test_an_address_works_as_people_paste_it(cere):
    for key, typed, stored in [
        ("compatible", "localhost:8080", "http://localhost:8080/v1"),
        ("compatible", ' "http://0.0.0.0:8000/v1/" ', "http://127.0.0.1:8000/v1"),
        ("compatible", "http://127.0.0.1:1234/v1/chat/completions", "http://127.0.0.1:1234/v1"),
        ("compatible", "http://127.0.0.1:1234/v1/models", "http://127.0.0.1:1234/v1"),
        ("compatible", "http://localhost:11434/api/chat", "http://localhost:11434/v1"),
        ("compatible", "box.local:5000", "http://box.local:5000/v1"),
        ("compatible", "openrouter.ai", "https://openrouter.ai/api/v1"),
        ("compatible", "api.example.com/openai/v1", "https://api.example.com/openai/v1"),
        ("openai", "https://example.com/v1/responses", "https://example.com/v1"),
        ("anthropic", "https://example.com/anthropic", "https://example.com/anthropic/v1"),
        ("anthropic", "https://example.com/v1/messages", "https://example.com/v1"),
        ("google", "https://example.com/v1beta/models/m:generateContent", "https://example.com/v1beta"),
    ]:
        assert cere.rpc("setting.set", key=f"{key}.url", value=typed)["value"] == stored
    refused = cere.run("config", "set", "compatible.url", "https://me:hunter2@example.com")
    assert "no password" in refused.stderr
    assert "hunter2" not in refused.stderr


@only("compatible")
def test_a_local_server_needs_only_its_address_and_gets_only_what_was_declared(cere, api):
    api.key, api.models = None, ["only.gguf"]
    cere.ok("config", "set", "compatible.url", api.url)
    cere.ok("config", "set", "compatible.needsKey", "false")
    assert ask(cere, api, "hi")[0]["text"] == "ok"
    plain = {
        "model": "only.gguf",
        "messages": [{"role": "system", "content": ANY}, {"role": "user", "content": "hi"}],
        "stream": True,
    }
    assert api.requests[-1]["body"] == plain

    cere.ok("config", "set", "compatible.streams", "false")
    cere.ok("config", "set", "compatible.outputTokens", "100")
    whole = {"choices": [{"message": {"content": "In one piece."}, "finish_reason": "stop"}]}
    api.default = {"raw": json.dumps(whole, indent=2).encode()}
    assert ask(cere, api, "hi")[0]["text"] == "In one piece."
    assert api.requests[-1]["body"] == plain | {"stream": False, "max_tokens": 100}


@only("compatible")
def test_the_context_is_the_declared_one_or_else_the_one_in_use(cere, api):
    api.connect(cere)
    for api.facts, size in [
        ({"max_model_len": 2048}, 2048),
        ({"context_length": 3000}, 3000),
        ({"meta": {"n_ctx_train": 131072}}, 32768),
        ({"owned_by": "library"}, 4096),
    ]:
        status(cere, api)
        assert f"{size} tokens" in ask(cere, api, "1" * 40000)[1].stderr
    cere.ok("config", "set", "compatible.contextTokens", "600")
    assert "600 tokens" in ask(cere, api, "1" * 40000)[1].stderr


@only("compatible")
def test_servers_that_bend_the_protocol_are_understood(cere, api):
    api.connect(cere)
    hello = events(delta(content="Hello"))
    for raw in [
        b": OPENROUTER PROCESSING\n\n" + events(delta(reasoning="private")) + hello + b"data: [DONE]",
        events({"choices": []}, delta("", content="Hel"), delta("eos_token", content="lo")),
        (hello + events(delta("stop"))).replace(b"\n\n", b"\n").replace(b"data: ", b"data:"),
        events(delta("stop", content=[{"type": "thinking", "thinking": []}, {"type": "text", "text": "Hello"}])),
        b"\xef\xbb\xbf" + hello + b'data: {"choices":\ndata: [{"finish_reason": "stop"}]}\n\n',
    ]:
        reply, _ = ask(cere, api, api.script("a", {"raw": raw}))
        assert (reply["state"], reply["text"]) == ("completed", "Hello"), raw


@only("compatible")
def test_an_error_after_status_200_is_no_success_in_any_shape(cere, api):
    api.connect(cere)
    hello, end = events(delta(content="Hello")), b"data: [DONE]\n\n"
    for raw, cause in [
        (b'{"error":"Unexpected endpoint or method."}', "Unexpected endpoint"),
        (hello + b'error: {"code":400,"message":"context size exceeded"}\n\n' + end, "real context size"),
        (hello + events({"object": "error", "message": "engine dead"}) + end, "engine dead"),
        (hello + events(delta("abort")) + end, "abort"),
        (hello + b'{\n  "error": {\n    "message": "overloaded"\n  }\n}\n', "overloaded"),
        (hello + b'data: {"choices": [{"del', "before the reply was finished"),
        (hello + b"data: oops\n\n" + end, "not JSON"),
        (b"<!doctype html>\n<p>Sign in</p>\n", "not JSON"),
        (events(delta("stop")) + end, "without an answer"),
    ]:
        _, done = ask(cere, api, api.script("a", {"raw": raw}))
        assert done.returncode == 1, raw
        assert cause in done.stderr
