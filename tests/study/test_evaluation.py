import json
import shutil

import pytest
from stories import APART, command, faithful

from townsfolk import InputError, StoppedError, Town


@pytest.fixture
def town(hamlet, tmp_path):
    return Town(shutil.copy(hamlet.path, tmp_path))


def test_the_measures_of_a_town_whose_story_is_known(town):
    before = town.path.read_bytes()
    found = town.evaluate(sample=0, model=faithful())
    [topic], [evening] = found["topics"], found["gatherings"]
    assert (topic["know"], topic["given"], topic["told"], topic["untraced"]) == (3, 1, 2, 0)
    told = {answer["resident"]: answer["from"] for answer in topic["answers"]}
    assert told == {"Asha Noakes": None, "Bram Ødegård": "Asha Noakes", "Cleo Wynn": "Bram Ødegård"}
    assert evening["hosts"] == ["Asha Noakes"]
    assert evening["guests"] == ["Bram Ødegård", "Cleo Wynn"]
    start, end = found["acquaintance"]["start"], found["acquaintance"]["end"]
    assert (start["density"], start["claimed"], end["density"], end["invented"]) == (0, 1, 1, 0)
    assert found["evaluation"]["by_model"] == found["evaluation"]["questions"]
    assert found["town"]["calls"] == town.stats()["calls"] and town.path.read_bytes() == before


def test_the_long_interview_scores_a_model_by_what_it_is_shown(town):
    def from_notes(prompt, blank):
        notes = " ".join(line for line in prompt.text.splitlines() if line.startswith("- "))
        return max(blank.choices, key=notes.count) if blank.choices else None

    found = town.evaluate(pairs=0, model=faithful(interview=from_notes))["interviews"]
    scores = found["scores"]
    assert scores["full memory"]["plans"] > scores["no reflection or plans"]["plans"]
    assert scores["full memory"]["all"] > max(scores["no memory"]["all"], found["chance"])


@pytest.mark.parametrize(
    ("said", "right"),
    [
        ("At the Tea Room on Tuesday.", 3),
        ("It is at the Tea Room on March 3 at 5pm.", 3),
        ("At the Tea Room on Monday, March 3.", 0),
        ("At the Mill on Tuesday.", 0),
        ("At the Tea Room, I think.", 0),
    ],
)
def test_the_place_and_the_day_must_both_be_right(town, said, right):
    model = faithful(interview=lambda _, blank: "yes" if blank.choices else said)
    assert town.evaluate(sample=0, model=model)["topics"][0]["know_place_and_day"] == right


def test_someone_who_denies_what_it_remembers_is_not_counted(town):
    found = town.evaluate(sample=0, model=faithful(interview="no"))
    assert (found["topics"][0]["know"], found["topics"][0]["deny_despite_a_memory"]) == (0, 3)
    assert found["acquaintance"]["end"]["density"] == 0
    assert found["acquaintance"]["end"]["density_seeded_or_talked"] > 0


def test_a_claim_to_know_what_nobody_said_is_counted_as_untraced(town):
    found = town.evaluate("the river has burst", sample=0, model=faithful(interview="yes"))
    assert (found["topics"][0]["know"], found["topics"][0]["untraced"]) == (0, 3)


def test_those_who_refused_are_no_guests_even_if_they_were_there(make):
    town = make(APART.replace("09:00-15:00", "09:00-19:00").replace("March 3", "March 2"))
    town.run(
        "14h",
        model=faithful(attend=lambda _, blank: "stay away" if "go" in blank.choices else None),
    )
    found = town.evaluate((), "tea room@2026-03-02 17:00", sample=0, model=faithful())
    [evening] = found["gatherings"]
    assert (evening["guests"], evening["there_anyway"]) == ([], ["Bram Ødegård"])


def test_a_stopped_evaluation_goes_on_without_asking_anything_twice(town, tmp_path):
    whole = Town(shutil.copy(town.path, tmp_path / "other.db")).evaluate(model=faithful())
    with pytest.raises(StoppedError):
        town.evaluate(model=faithful(), max_calls=20)
    with town.path.with_name("world.db.answers").open("a") as notebook:
        notebook.write('\n{"key": "half a li')
    resumed = town.evaluate(model=faithful())
    calls = whole["evaluation"]["calls"]
    assert resumed["evaluation"].pop("calls_this_time") == calls - 20
    assert whole["evaluation"].pop("calls_this_time") == calls and resumed == whole


def test_the_scenario_says_what_to_measure_and_arguments_overrule_it(make):
    town = make(
        APART
        + "evaluate:\n  topics: the flood\n  gatherings: [{place: Mill, at: 2026-03-02 9am}]\n"
    )
    found = json.loads(command("evaluate", town.path, "--json").stdout)
    assert (found["topics"][0]["topic"], found["gatherings"][0]["place"]) == ("the flood", "Mill")
    printed = command("evaluate", town.path, "--topic", "the thaw").stdout
    assert "the thaw" in printed and "flood" not in printed and "meaningless" in printed
    with pytest.raises(InputError, match="Did you mean 'Mill'"):
        town.evaluate(gatherings="Mil@2026-03-02 09:00")
