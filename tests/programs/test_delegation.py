"""A plain model handing tasks to stand-in agents."""

import re

import pytest

from harness.profile import wait_for
from harness.toolcalls import Model, enable

PROMPT = "Fix it.\n\n/clear @secrets.txt é漢字 <b>"
only_codex = pytest.mark.parametrize("agent", ["codex"], indirect=True)


@pytest.fixture
def model(cere, ollama, agent):
    enable(cere, "delegation", "broadControl")
    return Model(cere, ollama)


def tasks_of(cere, model):
    return [each for each in cere.rpc("conversation.list")["conversations"] if each["parent"] == model.id]


def activity(cere, model):
    return [(each["state"], each["detail"]) for each in cere.json("transcript", model.id) if each["role"] == "subagent"]


def test_each_exact_prompt_is_reviewed_and_the_result_comes_back(cere, model, agent):
    prompt = PROMPT + cere.script("a", {"command": "make"}, {"say": "Fixed."})
    approval = model.asks("task_start", provider=agent, prompt=prompt)
    assert (approval["detail"], tasks_of(cere, model)) == (prompt, [])
    cere.ok("approve", approval["id"])
    own = cere.next_approval()
    [task] = tasks_of(cere, model)
    assert (own["conversation"], task["provider"], task["project"]) == (task["id"], agent, str(cere.project))
    assert cere.state_of(model.id) == "working"
    cere.ok("approve", own["id"])
    assert model.outcome()[0] == "completed"
    assert (cere.said(task["id"], "user"), activity(cere, model)) == ([prompt], [("completed", "Fixed.")])
    assert model.call("task_read", task=task["id"])[1].endswith("Fixed.")

    again = cere.script("b", {"sleep": 0.2}, {"say": "Tested."})
    model.begin(("task_follow_up", {"task": task["id"], "prompt": again}), ("task_wait", {"task": task["id"]}))
    approval = cere.next_approval()
    assert approval["detail"] == again
    cere.ok("approve", approval["id"])
    assert re.fullmatch(r"(?s)Task \w+ is completed\..*\n\nTested\.", model.outcome()[1])


@only_codex
def test_a_refused_prompt_starts_nothing_and_others_conversations_are_out_of_reach(cere, ollama, model, agent):
    cere.ok("deny", model.asks("task_start", provider=agent, prompt=PROMPT)["id"])
    assert (model.outcome()[0], tasks_of(cere, model)) == ("denied", [])
    foreign = cere.begin(agent, cere.script("a", {"say": "private"}, {"sleep": 600}))
    for tool, more in (("task_read", {}), ("task_wait", {}), ("task_stop", {}), ("task_follow_up", {"prompt": "hi"})):
        assert "has started no task" in model.call(tool, task=foreign, **more)[1]
    assert "one of codex, claude" in model.call("task_start", provider="antigravity", prompt="hi")[1]
    assert cere.state_of(foreign) == "working"
    assert Model(cere, ollama, project="").offered() == []
    assert {"category": "delegation", "basis": "notForActor"} in cere.json("permissions", "access", foreign)[
        "categories"
    ]


@only_codex
@pytest.mark.parametrize("how", ["stop", "power"])
def test_stop_reaches_the_tasks(cere, model, agent, how):
    cere.ok("power", "start", "5", model.id, "--cli")
    start = ("task_start", {"provider": agent, "prompt": cere.script("a", {"say": "On it."}, {"sleep": 600})})
    model.begin(*[start] * 5)
    wait_for(lambda: "is the limit" in str(cere.json("transcript", model.id)))
    assert cere.rpc("conversation.get", conversation=model.id)["subagents"] == 4
    cere.ok(*(["stop", model.id] if how == "stop" else ["power", "end"]))
    assert [task["state"] for task in tasks_of(cere, model)] == ["stopped"] * 4
    assert [state for state, _ in activity(cere, model)] == ["stopped"] * 4


@only_codex
def test_a_model_stops_its_own_task_and_hears_of_a_failure(cere, model, agent):
    enable(cere, "skipCliPrompts")
    model.call("task_start", provider=agent, prompt=cere.script("a", {"fail": "out of credit"}))
    task = tasks_of(cere, model)[0]["id"]
    assert re.fullmatch(r"(?s).* is failed\..*out of credit.*", model.call("task_read", task=task)[1])
    slow = {"task": task, "prompt": cere.script("b", {"sleep": 600})}
    model.begin(("task_follow_up", slow), ("task_wait", {"task": task, "seconds": 1}), ("task_stop", {"task": task}))
    assert (model.outcome()[0], cere.state_of(task), cere.state_of(model.id)) == ("completed", "stopped", "completed")
