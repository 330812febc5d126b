import asyncio
import re
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from servers import Server, error
from stories import Scripted

from townsfolk import InputError, StoppedError
from townsfolk.cli.authoring import write_new
from townsfolk.models.roster import Choice
from townsfolk.scenario.files import tidy
from townsfolk.scenario.inventing.inventor import Inventor
from townsfolk.scenario.sources import load_scenario
from townsfolk.scenario.writing import town_file
from townsfolk.scenario.yaml_tree import read_document

OPPOSITES = {"wife": "husband", "father": "daughter", "sister": "brother"}
OPPOSITES |= {other: one for one, other in OPPOSITES.items()}


def test_the_starter_runs_as_it_is_and_is_never_overwritten(cli, live, tmp_path):
    cli("new", "my town")
    assert (tmp_path / "my town/town.schema.json").is_file()
    town = live(tmp_path / "my town", "5h")
    assert {"object_state", "appointment"} <= {event["kind"] for event in town.export("events")}
    with pytest.raises(InputError, match="never overwritten"):
        cli("new", "my town")


@pytest.mark.parametrize("count", [1, 2, 7, 100])
def test_an_invented_town_agrees_with_itself(cli, tmp_path, count):
    cli("new", "t", "--about", "a mill: wet, #1", "--residents", count, "--model", "dummy")
    town = load_scenario(tmp_path / "t")
    people = {resident.name: resident for resident in town.residents}
    assert len(people) == count and "meaningless" in (tmp_path / "t/town.yaml").read_text()
    assert town.gatherings[0].place in town.residents[0].goal
    for name, resident in people.items():
        assert resident.work in resident.persona
        assert resident.memories or count == 1
        for memory in resident.memories:
            if kin := re.fullmatch(r"(.+) is my (\w+), and we live together.", memory.text):
                other = people[kin[1]]
                assert other.home == resident.home
                assert any(f"{name} is my {OPPOSITES[kin[2]]}" in m.text for m in other.memories)
            elif tie := re.match(r"(.+?) and I (.+)", memory.text):
                assert f"{name} and I {tie[2]}" in [m.text for m in people[tie[1]].memories]


def test_the_models_words_are_used_unless_they_bring_in_a_stranger():
    def character(prompt, blank):
        return f"{blank.start} {'sing with Lord Byron' if 'chef' in prompt.text else 'sing well'}."

    model = Scripted(
        invent_town="the Salt Quay",
        invent_details=lambda prompt, blank: "chef" if "eat" in prompt.text else "clerk",
        invent_name="Brother Gregory",
        invent_character=character,
        invent_tie=lambda _, blank: f"{blank.start} at sea.",
    )
    notices = []
    town = asyncio.run(Inventor(model, "a port", 0, notices.append).town(3))
    chef, clerk, _ = town["residents"]
    assert town["name"] == "Salt Quay" and clerk["goal"].endswith("wants to sing well.")
    assert "Gregory" in chef["name"] and "Brother" not in str(town)
    assert "Byron" not in str(town) and "is a chef" in chef["persona"]
    assert "Last year" in str(town) and "at sea." in str(town)
    assert "no usable answer to 1 of" in notices[-1]


def test_a_served_model_writes_a_town_and_its_refusal_writes_nothing(cli, tmp_path):
    flags = ("--about", "a port", "--residents", 2, "--model", "openai:small", "--base-url")
    with Server() as server:
        cli("new", "t", *flags, server.url())
    assert all("They keep" in resident.goal for resident in load_scenario(tmp_path / "t").residents)
    with (
        Server(lambda _: error(429, code="insufficient_quota")) as server,
        pytest.raises(StoppedError, match=r"no credit.*\)\. Nothing was written\.$"),
    ):
        cli("new", "broke", *flags, server.url())
    assert not (tmp_path / "broke").exists()


def test_a_model_that_only_fails_writes_nothing(tmp_path):
    tasks = ("town", "place", "details", "name", "character", "tie", "concern")
    model = Scripted(**{f"invent_{task}": '{"error": 429}' for task in tasks})
    model.name = "broken"
    with pytest.raises(StoppedError, match=r"no usable answer.*Nothing was written"):
        write_new(tmp_path / "t", "a port", 3, None, Choice(model))
    assert not (tmp_path / "t").exists()


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--residents", 3], "need a setting"),
        (["--about", " "], "needs a sentence"),
        (["--about", "a port", "--residents", 0], "from 1 to 100"),
        (["--about", "a port", "--model", "gpt"], "not a model"),
    ],
)
def test_a_bad_request_is_refused_before_any_model_is_loaded(cli, flags, message):
    with pytest.raises(InputError, match=message):
        cli("new", "t", *flags)


AWKWARD = st.sampled_from(
    ["No", "null", "~", "17:30", "007", "- a: #b", "'\"", "李明 \\n", "<<", "="]
)


@settings(max_examples=50)
@given(st.lists(AWKWARD | st.text().map(tidy).filter(bool), min_size=1, max_size=4))
def test_any_text_is_read_back_as_it_was_written(texts):
    town = {"residents": [{"name": texts[0], "memories": texts}], "places": [{"objects": texts}]}
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "town.yaml")).write_bytes(town_file(town, texts[0])["town.yaml"])
        assert read_document(path).data == town
