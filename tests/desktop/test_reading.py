import contextlib

from harness.anydesktop import LEFT, RIGHT
from harness.pictures import small_png
from harness.profile import wait_for
from harness.seeding import seed
from harness.server import ScriptedServer
from harness.toolcalls import Model, enable

REPLY = """First paragraph.

- an item
- שלום 🙂

```python
print("hi")
```

[the readme](README.md:2)

[a site](https://example.test/a)"""


def reply_with(cere, ollama, text, **step):
    return cere.json("ask", "--provider", "ollama", ollama.script("a", {"text": text, **step}))["conversation"]


def test_text_is_selected_across_blocks_and_copied(cere, x11, ui, ollama):
    ui.open_workspace(reply_with(cere, ollama, REPLY))
    first, last = ui.find("First paragraph.")["area"], ui.find('print("hi")')["area"]
    x11.carry((first["x"], first["y"] + 10), (400, last["y"] - first["y"]))
    x11.button(LEFT, down=False)
    x11.press("ctrl+c")
    wait_for(lambda: x11.clipboard() == 'First paragraph.\n• an item\n• שלום 🙂\n\nprint("hi")')

    ui.click("Copy code")
    wait_for(lambda: x11.clipboard() == 'print("hi")')
    ui.hover("an item")
    ui.click("copyMessage")
    wait_for(lambda: x11.clipboard() == REPLY)


def test_a_link_shows_where_it_leads_and_a_file_is_shown_not_run(cere, x11, ui, ollama):
    opened = cere.root / "opened"
    for program in (cere.root / "bin/xdg-open", cere.project / "README.md"):
        program.write_text(f'#!/bin/sh\necho "$0 $1" >> {opened}\n')
        program.chmod(0o755)
    cere.env["PATH"] = f"{cere.root / 'bin'}:{cere.env['PATH']}"
    ui.open_workspace(reply_with(cere, ollama, REPLY))

    def point_at(label):
        area = ui.find(label)["area"]
        x11.move((area["x"] + 12, area["y"] + 10))
        return area["x"] + 14, area["y"] + 10

    link = point_at("the readme")
    ui.find("~/code/lantern/README.md:2")
    x11.click(link)
    ui.find("#!/bin/sh")
    x11.press("Escape")
    wait_for(lambda: not ui.named("fileLines"))
    link = point_at("a site")
    ui.find("https://example.test/a")
    assert not opened.exists()
    x11.click(link)
    assert wait_for(lambda: opened.exists() and opened.read_text()).split()[1:] == ["https://example.test/a"]


def test_a_message_is_quoted_bookmarked_and_branched_by_keys_alone(cere, x11, ui, ollama):
    conversation = reply_with(cere, ollama, "The answer.", think="Private musing")
    ui.open_panel(conversation)
    assert not ui.shows("musing")
    ui.click("Reasoning")
    ui.find("Private musing")

    def choose(steps_down):
        while not ui.find("transcript")["focused"]:
            x11.press("shift+Tab")
        x11.press("Return")
        ui.find("menu:copy")
        x11.press(*["Down"] * steps_down, "Return")

    choose(2)
    assert wait_for(lambda: cere.json("bookmarks"))[0]["excerpt"] == "The answer."
    choose(1)
    x11.type("Why?")
    wait_for(lambda: ui.draft(conversation) == "> The answer.\n\nWhy?")
    ui.click("The answer.", button=RIGHT)
    ui.click("menu:branch")
    wait_for(lambda: "Assistant: The answer." in ui.draft())
    assert len(ollama.chats()) == len(cere.json("list")) == 1


def test_a_bookmark_that_is_cut_in_a_link_shows_its_words_only(cere, ui, ollama):
    conversation = reply_with(cere, ollama, f"See [the manual](https://example.test/{'a' * 500})")
    ui.open_workspace(conversation)
    ui.click("See the manual", button=RIGHT)
    ui.click("menu:bookmark", "page:bookmarks")
    wait_for(lambda: ui.shows("See the manual…"))


def test_tool_output_is_literal_in_the_activity_panel(cere, x11, ui):
    cere.install_standin("claude")
    steps = {"looked": "cat a", "output": "**not** <b>bold</b>"}, {"command": "make"}
    ui.open_workspace(cere.begin("claude", cere.script("a", *steps)))
    ui.find("1 tool running")
    assert not ui.shows("**not**")
    ui.click("activity", "cat a")
    wait_for(lambda: ui.shows("**not** <b>bold</b>"))


def test_a_subagent_is_counted_while_it_runs_and_shows_its_result(cere, x11, ui, ollama):
    cere.install_standin("codex")
    enable(cere, "delegation", "broadControl")
    model = Model(cere, ollama)
    prompt = cere.script("task", {"command": "make"}, {"say": "Fixed."})
    cere.ok("approve", model.asks("task_start", provider="codex", prompt=prompt)["id"])
    waiting = cere.next_approval()
    ui.open_workspace(model.id)
    ui.find("1 agent running")
    cere.ok("approve", waiting["id"])
    ui.click("activity")
    ui.find("Fixed.")


def test_the_place_follows_a_search_and_carries_between_windows(cere, x11, ui, ollama):
    seed(cere, {"long": (f"Message {number}. " + "Some more words. " * (number % 7) for number in range(3000))})
    ui.open_panel("long")
    x11.type("a draft")
    x11.press("shift+Left", "shift+Left", "ctrl+k")
    ui.find("palette")
    x11.type("1400\n")
    ui.find("outline")

    def first_read(window):
        labels = [each["label"] for each in ui.all() if each["window"] == window and "Message " in each["label"]]
        return min(int(label.split("Message ")[1].split(".")[0]) for label in labels if "Ollama" not in label)

    assert 1397 <= first_read("Cere panel") <= 1400
    wait_for(lambda: first_read("Cere panel") < 1350 or x11.press(*["Prior"] * 4))
    ui.find("latest")
    reading = first_read("Cere panel")
    ui.click("expand")
    wait_for(lambda: x11.focused_title() == "Cere" and "panel" not in cere.interface())
    assert first_read("Cere") == reading
    x11.type("b")
    wait_for(lambda: ui.draft("long") == "a drab")
    ui.click("latest")
    wait_for(lambda: ui.shows("Message 2999."))


def test_a_wide_table_scrolls_and_a_megabyte_of_nesting_opens(cere, x11, ui):
    table = "|" + " column |" * 20 + "\n|" + " --- |" * 20 + "\n|" + " cell |" * 20
    seed(cere, {"huge": ["?", "> - *[" * 170_000 + "\n\n" + table]})
    ui.open_panel("huge")
    bar = ui.find("tableBar")["area"]

    def header():
        return x11.screenshot().crop((bar["x"], bar["y"] - 70, bar["x"] + 200, bar["y"] - 40)).tobytes()

    before = header()
    x11.carry((bar["x"] + 20, bar["y"] + 6), (30, 0))
    x11.button(LEFT, down=False)
    wait_for(lambda: header() != before)


def test_an_image_loads_only_when_asked_and_markup_stays_text(cere, ui, ollama):
    literal = "<nods> use vector<int> here"
    with contextlib.closing(ScriptedServer()) as site:
        site.serve = lambda exchange, *_: exchange.stream("image/png", [small_png()])
        image = f"{site.url}/a.png?q=word"
        conversation = reply_with(
            cere, ollama, f"![a]({image})\n\n![b][c] <img src={image}>\n\n[c]: {image}\n\n{literal}"
        )
        cere.rpc("conversation.configure", conversation=conversation, title=f"{literal}<img src={image}>")
        cere.install_standin("codex")
        cere.begin("codex", cere.script("a", {"command": f"{literal} <img src={image}>"}))
        ui.open_workspace(conversation)
        ui.find(literal)
        ui.find("Allow once")
        assert ui.shows(f"{literal}<img")
        assert site.requests == []
        ui.click(next(each["label"] for each in ui.all() if each["label"].startswith("Load the image from 127.0.0.1")))
        assert wait_for(lambda: site.requests)[0]["path"] == "/a.png?q=word"
