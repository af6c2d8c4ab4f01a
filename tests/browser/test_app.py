"""The phone's app in real Chromium."""

import base64
import contextlib
import io

from PIL import Image

from harness import shells
from harness.browser import Browser
from harness.phones import Gateway
from harness.profile import wait_for
from harness.scripted_vendors import edit_steps, run_step
from harness.server import ScriptedServer

ALL = "providers.execute", "approvals.provider", "desktop.control"
REPLY = """The test fails because `parse()` drops the **last line** when a file has no final newline.

```python
for line in text.splitlines():
    yield parse_line(line)
```

| Input | Before | After |
| --- | ---: | ---: |
| With a newline | 3 | 3 |
| Without | 2 | 3 |

- [x] Fix the parser
- [ ] Add a test
"""


def set_gateway(cere, state):
    cere.ok("config", "set", "phone.enabled", state)


def test_it_pairs_chats_approves_claude_code_survives_a_drop_and_is_revoked(cere, model, phone):
    paired = phone.pair(*ALL)
    exported = """return import('/identity.js').then((module) => module.loadIdentity())
        .then(({key}) => crypto.subtle.exportKey('jwk', key)).catch((error) => error.name)"""
    assert phone.run(exported) == "InvalidAccessError"
    phone.tap("New conversation")
    phone.choose("Provider", "Claude Code")
    phone.photograph("new")
    phone.tap("Start")
    model.scripts[""] = [run_step("claude", "touch built"), {"text": REPLY}]
    phone.say("Why does the parser test fail?")
    phone.sees("touch built")
    phone.find("Allow once")
    phone.photograph("approval")
    phone.tap("Allow once")
    phone.sees("Add a test")
    assert (cere.project / "built").exists()
    [conversation] = [each["id"] for each in cere.json("list")]
    cere.settle(conversation)
    phone.find("Choose a model")
    phone.photograph("reply")

    (notes := cere.project / "notes.txt").write_text("old\n")
    set_gateway(cere, "off")
    phone.sees("Connecting to the desktop")
    cere.rpc(
        "conversation.send",
        conversation=conversation,
        text=model.script("b", *edit_steps("claude", notes), {"text": "Edited."}),
    )
    cere.next_approval()
    set_gateway(cere, "on")
    phone.sees("+new")
    phone.tap("Back")
    phone.sees("Cere\n1 waiting")
    phone.find("Deny")
    phone.photograph("overview")
    cere.ok("approve", cere.next_approval()["id"])
    phone.sees("1 done")
    assert "Allow once" not in phone.text()

    cere.ok("phone", "revoke", paired)
    phone.sees("This phone is not paired")
    assert "parser" not in phone.text()


def test_a_models_text_stays_text_and_loads_nothing(cere, ollama, phone):
    with contextlib.closing(ScriptedServer()) as elsewhere:
        text = (
            f"<nods> use vector<int> <img src={elsewhere.url}/a> <script>document.title='x'</script>\n\n"
            f"![chart]({elsewhere.url}/b) [run](javascript:document.title='x') "
            f"[docs]({elsewhere.url}/c) end[evidence:m1]"
        )
        ollama.default = {"text": text}
        phone.pair("read")
        cere.ok("ask", "--provider", "ollama", "<b>title</b>")
        phone.tap("<b>title</b>")
        phone.sees("<nods> use vector<int> <img src=")
        phone.sees(f"Image: chart (127.0.0.1:{elsewhere.server_port}) run docs")
        phone.sees("not been granted “Send”")
        assert "evidence" not in phone.text()
        assert phone.run("return [document.title, ...[...document.querySelectorAll('main a')].map((a) => a.protocol)]")[
            :2
        ] == ["Cere", "http:"]
        assert phone.run("return document.querySelectorAll('main :is(img, script, b, [href^=javascript])').length") == 0
        assert elsewhere.requests == []


def test_a_photo_stop_a_model_change_and_the_readers_place(cere, ollama, phone, tmp_path):
    phone.pair("send")
    phone.tap("New conversation", "Start", "Choose a model")
    phone.choose("Model", "scripted-tools:latest")
    phone.photograph("model")
    phone.tap("Use this model")
    phone.sees("scripted-tools")
    Image.new("RGB", (4000, 3000), "teal").save(tmp_path / "board.png")
    (tmp_path / "broken.png").write_text("text")
    chooser = phone.run("return document.querySelector('[type=file]')")
    chooser.send_keys(f"{tmp_path}/broken.png\n{tmp_path}/board.png")
    phone.sees("“broken.png” was not attached")
    phone.find("Remove board.jpg")
    phone.photograph("photo")
    phone.say(ollama.script("a", {"text": "".join(f"Line {number}.\n\n" for number in range(3000)), "delay": 0.01}))
    phone.sees("Line 60.")
    [sent] = ollama.last_body()["messages"][-1]["images"]
    assert Image.open(io.BytesIO(base64.b64decode(sent))).size == (2048, 1536)

    place = "return document.querySelector('main').scrollTop"
    wait_for(lambda: phone.run(place) > 500)
    phone.run("document.querySelector('main').scrollTop = 200")
    lines = phone.text().count("Line")
    wait_for(lambda: phone.text().count("Line") > lines + 20)
    assert phone.run(place) == 200
    phone.tap("Stop")
    phone.sees("Stopped")


def test_it_opens_offline_with_its_draft(cere, ollama, phone):
    phone.pair("send")
    assert phone.driver.execute_cdp_cmd("Page.getInstallabilityErrors", {})["installabilityErrors"] == []
    phone.run("return navigator.serviceWorker.ready.then(() => true)")
    phone.tap("New conversation", "Start")
    phone.find("Message").send_keys("heron")
    set_gateway(cere, "off")
    phone.driver.refresh()
    assert phone.find("Message").get_property("value") == "heron"
    phone.tap("Send")
    phone.sees("out of reach")
    set_gateway(cere, "on")
    phone.sees("Ollama")
    phone.tap("Send")
    wait_for(lambda: ollama.chats() == [[("user", "heron")]])
    wait_for(lambda: phone.find("Message").get_property("value") == "")
    phone.tap("Back", "Chats")
    phone.find("Search").send_keys("crane")
    phone.sees("Nothing matches")
    phone.driver.refresh()
    phone.sees("heron")
    phone.photograph("chats")


def test_a_question_is_answered(cere):
    cere.install_standin("codex")
    options = [
        {"label": "SQLite", "description": "One file, no server"},
        {"label": "PostgreSQL", "description": "For many writers"},
    ]
    questions = [
        {"id": "store", "header": "Storage", "question": "Which database?", "options": options},
        {"id": "token", "header": "", "question": "Your token?", "isSecret": True},
    ]
    with contextlib.closing(Browser(Gateway(cere), cere.root / "browser", trusts=False)) as phone:
        phone.pair("approvals.provider")
        conversation = cere.begin(
            "codex", cere.script("a", {"request": "item/tool/requestUserInput", "params": {"questions": questions}})
        )
        phone.tap("Answer")
        wait_for(lambda: phone.run("return document.getElementById('toast').innerText"))
        phone.tap("PostgreSQL")
        phone.find("Your token?").send_keys("hunter2")
        phone.photograph("question")
        phone.tap("Answer")
        assert cere.settle(conversation) == "completed"
        assert '"store": {"answers": ["PostgreSQL"]}' in cere.said(conversation)[0]


def test_desktop_controls_her_theme_and_giving_up(cere, services):
    services.install_application("notes", "Name=Notes", f"Exec=touch {cere.home}/launched")
    services.start_bus()
    services.start_sound()
    services.start_sway()
    services.start_player("Morning song", playing=True)
    services.open_window("notes.txt")
    shells.enable(cere)
    cere.ok("config", "set", "memory.enabled", "on")
    with contextlib.closing(Browser(Gateway(cere), cere.root / "browser")) as phone:
        phone.pair(*ALL)
        accent = "return getComputedStyle(document.body).getPropertyValue('--accent')"
        before = phone.run(accent)
        cere.ok("config", "set", "pet.avatar", "jade")
        wait_for(lambda: phone.run(accent) not in ("", before))
        phone.tap("Desktop", "Pause")
        phone.find("Play")
        phone.photograph("desktop")
        phone.tap("Mute", "25 min")
        phone.sees("Rings at")
        assert cere.rpc("volume.get")["muted"]
        phone.find("Find an application").send_keys("note")
        phone.tap("Launch")
        wait_for((cere.home / "launched").exists)

        phone.tap("Access")
        phone.sees("Run agents")
        phone.photograph("access")
        phone.run("window.confirm = () => true")
        phone.tap("Give up Send")
        wait_for(lambda: "Run agents" not in phone.text())
        phone.tap("Unpair this phone")
        phone.sees("scan the code")
        assert cere.json("phone")["phones"] == []
