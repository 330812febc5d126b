import json
from contextlib import suppress
from pathlib import Path

import jsonschema
import pytest
from hypothesis import given
from hypothesis import strategies as st
from ruamel.yaml import YAML
from stories import FIRE, HAMLET

from townsfolk import InputError
from townsfolk.scenario import json_schema, writing
from townsfolk.scenario.authored import build
from townsfolk.scenario.document import Document, Position, placed
from townsfolk.scenario.sources import load_scenario

MUDDLE = """\
name: Muddle
start: 03/04/2026
places:
  - name: Tea Room
    opne: 9am-5pm
  - about: nameless
residents:
  - nmae: Asha
    age: old
    work: Tea Rom
  - name: Bram
    goal: one
    goal: two
    knows: [Tea Room/cellar]
  - name: bram
events:
  - {at: 2026-05-01 10:00, object: Tea Room/urn, state: cold}
"""


def problems_in(path):
    with pytest.raises(InputError) as error:
        load_scenario(path)
    return [line.partition("town.yaml:")[2] for line in str(error.value).splitlines()]


def test_every_problem_is_reported_at_once_in_order_and_none_twice(write):
    beginnings = [
        "2: start: '03/04/2026' is ambiguous. Write 2026-03-04 or 2026-04-03",
        "5: unknown key 'opne'. Did you mean 'open'",
        "6: `name:` is missing",
        "8: unknown key 'nmae'. Did you mean 'name'",
        "9: age: expected a whole number",
        "10: there is no place 'Tea Rom'. Did you mean 'Tea Room'",
        "13: 'goal' is given twice (see line 12)",
        "14: there is no room 'Tea Room/cellar'",
        "15: 'bram' is there twice (see line 11)",
        "17: there is no 'Tea Room/urn'. Add it under `objects:`",
    ]
    found = problems_in(write(MUDDLE))
    assert [line[: len(start)] for line, start in zip(found, beginnings, strict=True)] == beginnings


def test_a_mistake_after_an_unusable_entry_keeps_its_own_line(write):
    found = problems_in(write("residents:\n  - age: 3\n  - [x]\n  - Al\n  - Al\n"))
    assert [line.split(":")[0] for line in found] == ["2", "3", "5"]


def test_numbered_homes_are_not_taken_for_misspellings(write):
    text = "places: [Harbour Flat 11]\nresidents: [{name: Al, home: Harbour Flat 12}]"
    assert load_scenario(write(text)).residents[0].home == "Harbour Flat 12"


KEYS = st.sampled_from(
    "name residents places rooms objects memories text evidence id at home work hours knows age "
    "events object state population size shares settings agent_config inventory nmae open".split()
)
WORDS = st.sampled_from(
    ["Al", "Inn", "Inn/a", "/", "", "3", "50%", "9am-5pm", "2026-01-20", "x.csv"]
)
SHAPES = st.recursive(
    WORDS, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=4)
)
ENTRIES = st.lists(st.dictionaries(KEYS, SHAPES, max_size=3).map({"name": "Al"}.__or__), max_size=2)


@given(st.dictionaries(KEYS, SHAPES, max_size=2), ENTRIES, ENTRIES)
def test_any_muddle_of_keys_loads_or_is_refused_in_words(top, residents, places):
    path = Path("town.yaml")
    data = placed({"residents": residents, "places": places} | top, Position(path, 1))
    with suppress(InputError):
        assert build(Document(path, data), lambda _: None).residents


def test_json_gives_the_scenario_as_understood(cli, write):
    town = json.loads(cli("check", write(FIRE), "--json").stdout)
    assert (town["name"], town["start"]) == ("Hamlet", "2026-03-02T06:00:00")
    assert town["places"][0]["open"] == "08:00-19:00"
    bram = town["residents"][1]
    assert (bram["name"], bram["age"], bram["goal"]) == ("Bram Ødegård", 30, "")
    assert bram["memories"][0] == "Asha Noakes is my boss."
    assert (bram["persona"], bram["hours"]) == ("A waiter. Quiet.", "09:00-15:00")


@pytest.mark.parametrize("text", [HAMLET, "population: {size: 300}"], ids=["small", "large"])
def test_the_picture_fits_a_terminal_and_marks_the_places(cli, write, monkeypatch, text):
    monkeypatch.setenv("COLUMNS", "80")
    _, drawing, places, _ = cli("check", write(text)).stdout.split("\n\n")
    *picture, key = drawing.splitlines()
    assert max(map(len, picture)) <= 80 and "# wall" in key
    assert "A" in "".join(picture) and places.startswith("Places\n  A  ")


def test_the_published_schema_is_current():
    published = json_schema.SCHEMA_FILE.read_text(encoding="utf-8")
    assert published == json_schema.json_schema(), "Run python -m townsfolk.scenario.json_schema"


def test_an_editor_accepts_real_scenarios_and_marks_a_misspelt_key():
    editor = jsonschema.Draft202012Validator(json.loads(json_schema.json_schema()))
    shipped = json_schema.SCHEMA_FILE.parent.parent.glob("towns/*.yaml")
    shorthand = ("residents: people.csv", "residents: [Al, {name: Bo, memories: I sing}]")
    texts = (*(path.read_bytes() for path in shipped), writing.starter()["town.yaml"], *shorthand)
    for text in texts:
        editor.validate(YAML(typ="safe").load(text))
    assert not editor.is_valid({"residents": [{"name": "Al", "agee": 3}]})


def test_a_lone_agent_config_is_a_town_of_one(write):
    [smith] = load_scenario(write("agent_config:\n  persona: A smith\n")).residents
    assert smith.persona == "A smith." and smith.name


PAST = """\
start: 2026-03-02 06:00
residents:
  - name: Al
    persona: A baker.
    memories:
      - {id: rain, at: 2026-02-20 09:00, kind: observation, text: The roof leaks.}
      - {at: 2026-02-14 12:00, text: I moved in.}
      - {at: 2026-02-21 08:00, kind: reflection, evidence: rain, text: I was cheated.}
"""


def test_dated_memories_arrive_in_order_of_time_with_their_evidence(make):
    moved, leak, cheated, baker = make(PAST).export("memories")
    assert [m["time"][5:10] for m in (moved, leak, cheated, baker)] == [
        "02-14",
        "02-20",
        "02-21",
        "03-02",
    ]
    assert (cheated["kind"], cheated["evidence"]) == ("reflection", [leak["id"]])


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("evidence: rain", "evidence: rian", "8: no memory above this one has the id 'rian'. Did"),
        ("02-21", "02-19", "8: this rests on a later memory"),
        ("02-14", "03-14", "7: this is after the town starts"),
    ],
)
def test_an_impossible_past_is_refused(write, old, new, message):
    [found] = problems_in(write(PAST.replace(old, new)))
    assert found.startswith(message)
