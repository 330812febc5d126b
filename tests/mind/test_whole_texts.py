"""Whatever a user wrote arrives in a prompt whole, and prompts stay bounded all the same."""

import json
import re
from collections import defaultdict

import pytest
from stories import Scripted, command, sociable

from townsfolk import Town

FILLER = "and so on through the long grey years "
SAD = "Woe to that poor ferry! "


def long(name, opening, length=900, stop="."):
    """It is marked near each end, and with `stop` it is two sentences."""
    middle = FILLER * (length // len(FILLER) // 2)
    return f"{opening} {FILLER}{name}_begins {middle}at last{stop} Then {middle}{name}_ends."


def town_of(*residents, **more):
    places = [{"name": "Tea Room", "about": "tea, scones and lunch", "objects": ["urn"]}]
    town = {"start": "2026-03-02 06:00", "places": places, "residents": residents, **more}
    return json.dumps(town, indent=1)


def resident(name, **keys):
    return {"name": name, "work": "Tea Room", "hours": "08:00-17:00", **keys}


def shown(prompt):
    return "\n".join(message["content"] for message in prompt.messages())


@pytest.fixture(scope="module")
def prompts(tmp_path_factory):
    """All that the model is asked in a day on which every text is long."""
    folder = tmp_path_factory.mktemp("long")
    # A persona, goal or habit is also remembered by the sentence, so each of these is one.
    asha = resident(
        "Asha Noakes",
        persona=long("persona", "Pours the tea", 1850, ","),
        goal=long("goal", "Earn a fortune from scones", stop=","),
        habits=long("habits", "Hums", stop=","),
        memories=[
            long("view", "Bram Olsen is a good friend"),
            {"text": long("memory", "The urn at Tea Room was on fire once"), "importance": 9},
        ],
        confides=["I cannot swim."],
        inventory={"pence": 50, "scones": 3},
    )
    (folder / "town.yaml").write_text(
        town_of(asha, resident("Bram Olsen"), society={"money": "pence", "prices": {"scones": 2}})
    )
    model = sociable(importance="major", place=lambda _, blank: blank.choices[-1])
    town = Town.create(folder / "world.db", folder / "town.yaml", model="dummy")
    town.run("3h", model=model)
    town.announce(long("notice", "A dance is at the Tea Room on March 4 at 7pm", 800), model=model)
    town.whisper("Asha", long("errand", "Why not wander about", 800), model=model)
    town.whisper("Asha", f"The ferry has sunk. {SAD}news_begins {SAD * 30}news_ends.", model=model)
    town.set_state("urn", "on fire", model=model)
    town.run("20h", model=model)
    town.whisper("Asha", long("aim", "I want to learn the harp", 800), model=model)
    town.run("27h", model=model)
    earlier = [(long("asked", "Tell of the ferry"), long("answered", "It sank"))]
    question = long("question", "Tell of the dance and the ferry", 800)
    town.interview("Asha", question, earlier=earlier, model=model)
    town.interview(
        "Asha", "What was announced, and so on through the long grey years?", model=model
    )
    (folder / "q.yaml").write_text(f"- {{question: '{FILLER}?', choices: [yes, no]}}")
    town.survey(folder / "q.yaml", model=model)
    return model.prompts


def test_no_prompt_holds_the_start_of_a_text_without_its_end(prompts):
    cut = {
        (prompt.task, name)
        for prompt in prompts
        for text in [prompt.transcript()]
        for name in re.findall(r"(\w+)_begins\b", text)
        if text.count(f"{name}_begins") != text.count(f"{name}_ends")
    }
    assert not cut


@pytest.mark.parametrize(
    ("name", "tasks"),
    [
        ("persona", "day_plan react temper speech attend interview"),
        ("goal", "day_plan calling"),
        ("habits", "day_plan interview"),
        ("view", "approach speech"),
        ("memory", "react"),
        ("notice", "importance occasion attend interview"),
        ("errand", "reading"),
        ("news", "speech"),
        ("aim", "day_plan"),
        ("question", "interview tone"),
        ("asked", "interview tone"),
        ("answered", "interview"),
    ],
)
def test_the_end_of_each_text_reaches_the_questions_that_it_bears_on(prompts, name, tasks):
    reached = {prompt.task for prompt in prompts if f"{name}_ends" in shown(prompt)}
    assert set(tasks.split()) <= reached


def test_nothing_that_changes_comes_before_the_persona(prompts):
    """So a model's prefix cache holds it."""
    openings = defaultdict(set)
    for prompt in prompts:
        before, persona, _ = shown(prompt).partition("persona_begins")
        if persona and prompt.task not in ("reflection_questions", "insight"):
            openings[prompt.task].add(before)
    assert len(openings) >= 6
    assert not [text for some in openings.values() for text in some if "March" in text]
    assert all(len(some) == 1 for task, some in openings.items() if task != "interview")


def test_a_long_remark_is_remembered_whole(make):
    remark = long("remark", "Well", 200)
    town = make(town_of(resident("Asha Noakes"), resident("Bram Olsen")))
    town.run("4h", model=sociable(speech=remark.replace(". Then", ", then")))
    heard = [m["text"] for m in town.export("memories") if "remark_begins" in m["text"]]
    assert heard and all("remark_ends" in text for text in heard)


OPENING = "Pours tea with great care. " * 80
LATER = "Will never go to a dance. Keeps eleven ferrets."


def test_the_later_sentences_of_a_very_long_persona_are_retrieved(make):
    town, model = make(town_of(resident("Asha Noakes", persona=OPENING + LATER))), sociable()
    town.run("3h", model=model)
    town.announce("A dance is at the Tea Room on March 4 at 7pm.", model=model)
    town.interview("Asha", "Who keeps ferrets?", model=model)
    last = {prompt.task: shown(prompt) for prompt in model.prompts}
    assert OPENING[:2000] in last["day_plan"] and OPENING not in last["day_plan"]
    assert "never go to a dance" in last["attend"] and "eleven ferrets" in last["interview"]


@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_check_says_whose_persona_is_reached_by_retrieval(write, flags):
    town = town_of(
        resident("Asha Noakes", persona=OPENING + LATER),
        resident("Bram Olsen", persona=OPENING[:2000]),
    )
    done = command("check", write(town), *flags)
    assert done.returncode == 0 and re.search("2,000 .* For Asha Noakes, the later", done.stderr)


def test_at_the_scenarios_limits_prompts_choose_among_whole_memories(make):
    def longest(name, opening):
        return long(name, opening, 9_850, ",")

    asha = resident(
        "Asha Noakes",
        persona=OPENING[:1944],
        goal=longest("goal", "Rest"),
        habits=longest("habits", "Hums"),
        memories=[longest(f"m{n}", "Bram Olsen is at the Tea Room") for n in range(20)],
        agent_config={
            "persona": longest("persona", "Pours"),
            "autonomous_goal": longest("more", "Sleep"),
            "memory_retrieval": 20,
        },
    )
    town = make(town_of(asha, resident("Bram Olsen"), settings={"reflection_threshold": 50}))
    town.run("5h", model=(model := sociable()))
    town.interview("Asha", "What is m7?", model=(asked := Scripted()))
    assert re.search(r"m\d+_ends", asked.prompts[-1].text)
    texts = [prompt.transcript() for prompt in (*model.prompts, *asked.prompts)]
    # About 15,000 tokens, which the embedded model's cache holds.
    assert 40_000 < max(map(len, texts)) < 60_000
    assert all(text.count("_begins") == text.count("_ends") for text in texts)
