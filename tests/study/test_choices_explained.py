"""`why` shows a choice with the memories behind it, and asks it again without one of them."""

import json
import shutil
from dataclasses import replace

import pytest
from stories import Scripted, command, history, rows, sociable

from townsfolk import InputError, Town

GRUDGE = "Poetry bores me to tears."
TOWN = f"""\
start: 2026-03-02 09:00
places:
  - {{name: Hall, about: gatherings}}
residents:
  - {{name: Ann Roy, memories: [{GRUDGE}, My aunt wrote poetry.]}}
  - {{name: Bo Lind, memories: [I keep bees.]}}
"""


class Moved(Scripted):
    """Its odds of going follow from one memory, wherever that is in the prompt."""

    def __init__(self):
        super().__init__(**sociable(approach=lambda _, b: b.choices[-1], sway="neither").scripts)

    async def answer(self, prompt, seed):
        answer = await super().answer(prompt, seed)
        if prompt.task != "attend":
            return answer
        go = 0.1 if GRUDGE in prompt.text else 0.9
        odds = {"go": go, "stay away": 1 - go}
        return replace(answer, values={"choice": max(odds, key=odds.get)}, odds={"choice": odds})


@pytest.fixture(scope="module")
def invited(tmp_path_factory):
    folder = tmp_path_factory.mktemp("invited")
    (folder / "town.yaml").write_text(TOWN, encoding="utf-8")
    town = Town.create(folder / "world.db", folder / "town.yaml", model="dummy")
    town.run("10m", model=Moved())
    town.announce("There is a poetry evening at the Hall today at 11am.", model=Moved())
    town.run("150m", model=Moved())
    return town


@pytest.fixture
def town(invited, tmp_path):
    return Town(shutil.copy(invited.path, tmp_path / "world.db"))


def answer_of(town, name):
    return rows(town, "decisions", kind="attend", resident=name)[0]


def nodes(tree):
    return [tree, *(node for child in tree["because"] for node in nodes(child))]


def test_a_decision_is_shown_with_its_odds_and_the_very_memories_that_were_in_its_prompt(town):
    made = answer_of(town, "Ann Roy")
    found = town.why("Ann", decision=made["id"])
    assert (found["kind"], found["choice"], found["by"]) == ("decision", "stay away", "model")
    assert found["odds"] == pytest.approx({"go": 0.1, "stay away": 0.9})
    assert [node["id"] for node in found["because"]] == made["memories"]
    prompt = rows(town, "calls", task="attend", resident="Ann Roy")[0]["prompt"]
    texts = [node["text"] for node in found["because"]]
    assert GRUDGE in texts and all(text in prompt for text in texts)


def test_being_at_a_gathering_is_explained_by_the_choice_to_go(town):
    there = rows(town, "actions", resident="Bo Lind", manner="attend")[0]
    beneath = nodes(town.why("Bo", there["start"]))
    assert answer_of(town, "Bo Lind")["id"] in [n["id"] for n in beneath if n["kind"] == "decision"]
    assert any("It was announced" in node["text"] for node in beneath)


def test_the_latest_choices_are_the_residents_own_and_none_is_from_later(town):
    made = answer_of(town, "Ann Roy")
    listed = town.why("Ann", "9:11am")["decisions"]
    assert made["id"] in [one["id"] for one in listed]
    assert all(one["resident"] == "Ann Roy" and one["time"] < "2026-03-02T09:12" for one in listed)
    assert made["id"] not in [one["id"] for one in town.why("Ann", "9:05am")["decisions"]]


def test_leaving_out_the_memory_that_mattered_turns_the_choice_and_another_does_not(town):
    made, before = answer_of(town, "Ann Roy"), history(town)
    turned = town.why("Ann", decision=made["id"], without="BORES me", model=Moved())
    assert turned["left_out"]["text"] == GRUDGE
    assert turned["with"] == {"choice": "stay away", "odds": pytest.approx(made["odds"])}
    assert turned["without"]["choice"] == "go"
    [aunt] = rows(town, "memories", text="My aunt wrote poetry.")
    same = town.why("Ann", decision=made["id"], without=aunt["id"], model=Moved())
    assert same["left_out"]["id"] == aunt["id"] and same["with"] == same["without"]
    assert history(town) == before


def test_it_is_asked_again_in_the_words_of_the_first_time(town):
    made, model = answer_of(town, "Ann Roy"), Moved()
    town.why("Ann", decision=made["id"], without="bores", model=model)
    then = {call["prompt"] for call in rows(town, "calls", task="attend", resident="Ann Roy")}
    assert [prompt.transcript() in then for prompt in model.prompts] == [True, True, False, False]


def test_without_a_number_it_takes_the_latest_choice_that_had_the_memory_in_mind(town):
    [grudge] = rows(town, "memories", text=GRUDGE)
    *_, latest = (made for made in town.export("decisions") if grudge["id"] in made["memories"])
    assert town.why("Ann", without="bores", model=Moved())["id"] == latest["id"]
    assert town.why("Ann", "9:05am", without="bores", model=Moved())["time"] < "2026-03-02T09:05"


def test_a_model_that_fails_gives_no_choice_and_not_the_safe_one(town):
    made = answer_of(town, "Ann Roy")
    found = town.why("Ann", decision=made["id"], without="bores", model=Scripted(attend="?"))
    assert found["with"] == found["without"] == {"choice": None, "odds": None}


def test_the_choices_of_someone_who_has_left_can_still_be_explained(town):
    made = answer_of(town, "Ann Roy")
    town.remove("Ann Roy")
    assert town.why("Ann", decision=made["id"])["choice"] == "stay away"
    assert town.why("Ann", without="bores", model=Moved())["left_out"]["text"] == GRUDGE


def test_mistakes_are_explained(town):
    number = answer_of(town, "Ann Roy")["id"]
    mistakes = {
        f"Bo Lind made no decision {number}": ("Bo", {"decision": number}),
        "made no decision 1000000000000000000000": ("Ann", {"decision": 10**21}),
        "made no decision -1000000000000000000000": ("Ann", {"decision": -(10**21)}),
        "could be any of these.*aunt": ("Ann", {"decision": number, "without": "poetry"}),
        f"'bees' in mind for decision {number}": ("Ann", {"decision": number, "without": "bees"}),
        "did not have the memory 'bees' in mind for any choice": ("Ann", {"without": "bees"}),
        "explained apart from": ("Ann", {"decision": number, "about": "Bo"}),
    }
    for message, (name, options) in mistakes.items():
        with pytest.raises(InputError, match=message):
            town.why(name, **options)


def test_the_command_prints_the_odds_with_and_without(town):
    asked = "why", town.path, "Ann", "--decision", answer_of(town, "Ann Roy")["id"]
    printed = command(*asked, "--without", "bores").stdout
    assert "→ stay away (go 10%, stay away 90%)" in printed
    assert f"with and without: {GRUDGE}\n  with     go 50%, stay away 50%\n  without " in printed
    assert json.loads(command(*asked, "--json").stdout)["choice"] == "stay away"
