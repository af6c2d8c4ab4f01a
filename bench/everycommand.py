"""Runs each of Cere's commands, as a user would, and times it."""

import contextlib
import json
import re
import shlex
import statistics
from collections import defaultdict
from typing import Any

from harness.deskservices import Services
from harness.linked import IdleClaude, commit, put_on_path
from harness.profile import Profile, wait_for
from harness.realagents import offline_agents
from harness.scripted_vendors import ScriptedVendors, run_step
from harness.scripted_web import ScriptedWeb
from harness.shells import Reporter
from harness.standin_voice import VoiceTools, tone
from measure import elapsed_ms

ROUNDS = 7
# A word in capitals is filled in from `Stopwatch.names`.
READING = """status; list; list --all; list --unread; list --project .; transcript CHAT; export CHAT; search ba;
    bookmarks; folders; overview; next --print; quota; pending; permissions; permissions access CHAT;
    permissions actions; power; phone; app list; window list; volume; media; timer; script; providers ollama;
    config list; config get pet.size; avatars; voice status; memory status; memory list; memory facts;
    memory recall lantern; telemetry status; telemetry report; note; task; calc 2^10; routine; profile; recipe list;
    recipe preview review; result CHAT; backup kept; doctor; rpc protocol.schema; mcp; pet clips; web read PAGE;
    web search lantern"""
WRITING = """ask --in CHAT again; organise CHAT --pin; folders add Work; folders delete Work; config set pet.size 90;
    config reset pet.size; permissions pause; permissions resume; power start 5m CHAT --computer; power end;
    app launch Files; open .; workspace 2; volume 40; media toggle; timer start 1h; capture --plain;
    script save check -- true; script run check; key remove openai; avatars use jade; avatars use cere;
    say --output SOUND Hello; listen start; listen stop; memory add lantern; telemetry clear; note add Oil;
    task add Oil; routine save Rest 'timer 1h'; routine run Rest --yes; routine undo Rest; profile focus;
    profile normal; capsule set --goal Light; capsule show; terminal codex; toggle; show; pet hide"""
QUESTION = {"request": "item/tool/requestUserInput", "params": {"questions": [{"id": "q", "question": "Which?"}]}}


class Stopwatch:
    def __init__(self, cere: Profile) -> None:
        self.cere = cere
        self.names: dict[str, str] = {}
        self.times: dict[str, list[float]] = defaultdict(list)

    def run(self, line: str, **names: str) -> str:
        words = [(self.names | names).get(word, word) for word in shlex.split(line)]
        printed: list[str] = []
        self.times[line].append(elapsed_ms(lambda: printed.append(self.cere.ok(*words))))
        return printed[0].strip()

    def json(self, line: str, **names: str) -> Any:
        return json.loads(self.run(f"{line} --json", **names))

    def run_all(self, lines: str) -> None:
        for line in lines.split(";"):
            self.run(line.strip())


def furnish_desk(cere: Profile, services: Services) -> None:
    services.install_application("files", "Name=Files", "Exec=true %f", "MimeType=inode/directory;")
    (cere.home / ".config").mkdir(exist_ok=True)
    (cere.home / ".config/mimeapps.list").write_text("[Default Applications]\ninode/directory=files.desktop\n")
    services.start_bus()
    services.start_sound()
    services.start_sway()
    services.start_player("Song", playing=True)
    services.open_window("Notes")


def answer_an_agent(watch: Stopwatch) -> None:
    """With the stand-in, which asks what it is told to."""
    cere = watch.cere
    steps = {"command": "make"}, {"command": "make clean"}, QUESTION, {"run": ["sh", "-c", "date +%N > wick"]}
    chat = cere.begin("codex", cere.script("asks", *steps))
    for line in ("approve ID", "deny ID", "answer ID Olive"):
        watch.run(line, ID=cere.next_approval()["id"])
    cere.settle(chat)
    for line in ("changes CHAT --diff", "undo CHAT --yes"):
        watch.run(line, CHAT=chat)
    apart = watch.json("ask --provider codex --trust --worktree hello")["conversation"]
    watch.run("worktree CHAT", CHAT=apart)
    watch.run("worktree CHAT --remove", CHAT=apart)


def handle_histories(watch: Stopwatch, model: ScriptedVendors) -> None:
    """With the real Claude Code, which alone has a history and can be steered."""
    cere = watch.cere
    chat = cere.begin("claude", model.script("asks", run_step("claude", "touch made")))
    cere.next_approval()
    for line in ("steer CHAT Left", "stop CHAT", "fork CHAT"):
        watch.run(line, CHAT=chat)
    past = cere.home / f".claude/projects/lantern/00000000-0000-4000-8000-{len(watch.times['stop CHAT']):012}.jsonl"
    past.parent.mkdir(exist_ok=True)
    row = {"type": "user", "uuid": "1", "cwd": str(cere.project), "message": {"content": "Hello"}}
    for each in (past, ended := past.with_stem(past.stem.replace("8000", "9000"))):
        each.write_text(json.dumps(row) + "\n")
    watch.run("history claude")
    watch.run("import claude ID --yes --trust", ID=past.stem)
    with contextlib.closing(IdleClaude(cere)) as terminal:
        terminal.fire("UserPromptSubmit", prompt="Hello", session_id=ended.stem)
    watch.run("takeover ID --trust", ID=wait_for(lambda: cere.json("overview")["ended"])[0]["id"])


def follow_events(watch: Stopwatch) -> None:
    def until_snapshot() -> None:
        with watch.cere.start("watch") as process:
            if process.stdout:
                process.stdout.readline()
            process.kill()

    watch.times["watch"].append(elapsed_ms(until_snapshot))


def erase(watch: Stopwatch) -> None:
    cere = watch.cere
    watch.run("memory forget ID --yes --wait", ID=cere.ok("memory", "add", "heron").strip())
    watch.run("delete CHAT --yes", CHAT=cere.json("ask", "--provider", "ollama", "Goodbye")["conversation"])


def time_commands(cere: Profile) -> dict[str, float]:
    watch = Stopwatch(cere)
    with contextlib.ExitStack() as stack:
        model = stack.enter_context(offline_agents(cere))
        furnish_desk(cere, stack.enter_context(contextlib.closing(Services(cere))))
        web = stack.enter_context(contextlib.closing(ScriptedWeb()))
        voice = VoiceTools(cere)
        voice.devices(heard=tone(1))
        voice.transcriber("echo Hello")
        put_on_path(cere, "codex", "true")
        cere.env["PATH"] = f"{voice.folder}:{cere.env['PATH']}"
        cere.env |= {"CERE_CODEX_BIN": str(cere.install_standin("codex")), "CERE_SEARCH_MIRROR": web.url}
        cere.ok("quit")

        cere.ok("config", "set", "web.enabled", "on")
        cere.ok("config", "set", "web.localSites", json.dumps([web.url]))
        commit(cere, {"wick": "new\n"})
        watch.names = {
            "CHAT": cere.json("ask", "--provider", "ollama", "hello")["conversation"],
            "PAGE": web.page("/page", "<p>Trim the wick."),
            "SOUND": str(cere.home / "hello.wav"),
        }
        shell = Reporter(cere)
        for _ in range(ROUNDS):
            cere.ok("organise", watch.names["CHAT"], "--unread")
            watch.run_all(READING)
            follow_events(watch)
        for _ in range(ROUNDS):
            answer_an_agent(watch)
            handle_histories(watch, model)
            shell.send(shell.line(status=2))
            watch.run("why")
            cere.run("key", "set", "openai", piped=b"sk-dummy").check_returncode()
            watch.run_all(WRITING)
        for _ in range(3):
            watch.run_all("restart; ask --in CHAT 'first after a start'; quit; status --json")
        for _ in range(3):
            erase(watch)

    commands = set(re.findall(r"^  cere ([a-z]+)", cere.ok("--help"), re.MULTILINE))
    if untimed := commands - {line.split()[0] for line in watch.times}:
        raise RuntimeError(f"The sweep leaves out: {', '.join(sorted(untimed))}")
    return {f"`cere {line}`": statistics.median(times) for line, times in watch.times.items()}
