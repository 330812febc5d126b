import re

import pytest
from stories import FIRE, HAMLET

from townsfolk import InputError, Town
from townsfolk.scenario.sources import load_scenario
from townsfolk.world.clock import Hours

SAVED_ANOTHER_WAY = {
    "byte-order mark": FIRE.encode("utf-8-sig"),
    "UTF-16": FIRE.encode("utf-16"),
    "UTF-16 without a mark": FIRE.encode("utf-16-be"),
    "Windows-1252": FIRE.encode("cp1252"),
    "CRLF": FIRE.replace("\n", "\r\n"),
    "decomposed accents": FIRE.replace("å", "a\u030a"),
    "trailing blanks": FIRE.replace("\n", " \t\n"),
    "non-breaking spaces": FIRE.replace("  ", "\u00a0 "),
    "capital keys": re.sub(r"\b(name|places|work|open):", lambda m: m[0].title(), FIRE),
    "12-hour times": FIRE.replace("08:00-19:00", "8am – 7 PM"),
    "spelt date": FIRE.replace("2026-03-02 06:00", "2 March 2026 6am"),
    "ISO date": FIRE.replace("2026-03-02 06:00", "2026-03-02T06:00:00"),
    "another case in a reference": FIRE.replace("work: Mill", "work: mill"),
    "another width, and a full stop": FIRE.replace("work: Mill", "work: Ｍｉｌｌ."),
    "pasted from a chat": f"```yaml\n{FIRE}```\n",
    "empty values": FIRE.replace("    work: Mill", "    work: Mill\n    goal:\n    memories:"),
}


@pytest.mark.parametrize("saved", SAVED_ANOTHER_WAY.values(), ids=SAVED_ANOTHER_WAY)
def test_a_file_as_people_save_it_equals_the_clean_one(write, saved):
    assert load_scenario(write(saved, "saved.yaml")) == load_scenario(write(FIRE))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("    age: 40", "    agee: 40", r":13: unknown key 'agee'. Did you mean 'age'"),
        ("age: 40", "age: forty", r":13: age: expected a whole number, not 'forty'"),
        ("    age: 40", "\tage: 40", r":13: a tab"),
        ("    age: 40", "    age: 40\n    Age: 41", r":14: 'age' is given twice \(see line 13\)"),
        (
            "work: Mill",
            "work: Tea Rom",
            r":28: there is no place 'Tea Rom'. Did you mean 'Tea Room'",
        ),
        ("Cleo Wynn", "asha noakes", r":25: 'asha noakes' is there twice"),
        (
            "Tea Room/urn",
            "Tea Room/urm",
            r":30: there is no 'Tea Room/urm'. Did you mean 'Tea Room/urn'",
        ),
        ("08:00-19:00", "08:00-25:00", r":6: open: '25:00' is not a time of day"),
        ("08:00-19:00", "9-5", r":6: open: '9-5' is ambiguous"),
        (
            "2026-03-02 06:00",
            "02/03/2026 06:00",
            r":2: .*ambiguous. Write 2026-02-03 or 2026-03-02",
        ),
        ("2026-03-02 06:00", "March 2", r":2: start: 'March 2' is not a date"),
        ("2026-03-02 06:00", "2026-03-02 06:00+01:00", r":2: .*time zone"),
        ("2026-03-02 11:07", "2026-03-01 11:07", r":30: this is before the town starts"),
        ("name: Mill", "name: Mill/Race", r":8: .*cannot hold '/'"),
        ("The miller.", "Says: hello", r":27: .*put quotes around"),
        ("    work: Mill", "    wakes: 7\n    sleeps: 11am", r":25: .*awake 4 hours"),
        ("residents:", "people:", r"`residents:` is missing"),
    ],
)
def test_a_mistake_is_named_with_its_file_line_and_cause(write, old, new, message):
    with pytest.raises(InputError, match=message) as error:
        load_scenario(write(FIRE.replace(old, new)))
    assert "town.yaml:" in str(error.value)


BOMB = "a0: &a0 [x, x, x, x, x, x, x, x, x]\n" + "".join(
    f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 12)
)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        ("just words", "expected keys and values"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\x01", "not a text file"),
        (BOMB, "more than 300,000 values"),
        ("a: &a [*a]", "nested more than 20"),
        ("a: " + "[" * 5000, "nested more than 20"),
        ("#" * 5_000_001, "limit of 5 MB"),
    ],
    ids=range(7),
)
def test_what_is_no_scenario_is_refused_and_leaves_no_world(write, tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        Town.create(tmp_path / "world.db", write(content), model="dummy")
    assert not (tmp_path / "world.db").exists()


def test_only_residents_are_required(make):
    town = make("residents:\n  - No\n  - name: 李明\n    memories:\n      - Rule one: never lend\n")
    town.run("1d")
    assert [r["name"] for r in town.export("residents")] == ["No", "李明"]
    assert "Rule one: never lend." in [m["text"] for m in town.export("memories")]
    assert {a["resident"] for a in town.export("actions") if a["activity"] == "eating dinner"} == {
        "No",
        "李明",
    }


@pytest.mark.parametrize(
    ("persona", "awake"),
    [
        ("Up at five.", Hours(300, 1260)),
        ("Wakes around 7:30am and goes to bed at 1.", Hours(450, 1500)),
        ("In bed by ten.", Hours(360, 1320)),
        ("Grew up at sea.", Hours(420, 1380)),
    ],
)
def test_a_persona_sets_the_hours_that_are_not_given(write, persona, awake):
    assert load_scenario(write(HAMLET.replace("The miller.", persona))).residents[2].awake == awake


def test_a_household_shares_a_home_and_a_couple_a_bed():
    oakes = {r.name: r.bed for r in load_scenario(None).residents if r.home == "Oake Cottage"}
    assert oakes["Marit Oake"] == oakes["Dunstan Oake"] != oakes["Pia Oake"]


def test_the_shared_scenarios_load_as_they_are_and_run(shared, tmp_path):
    lane = load_scenario(shared / "scenarios/mill-lane.yaml")
    assert [(e.thing, e.state) for e in lane.events] == [("Corner Cafe/stove", "on fire")]
    assert lane.residents[0].work_hours == Hours(8 * 60, 20 * 60)
    forge = Town.create(tmp_path / "forge.db", shared / "scenarios/forge.yaml", model="dummy")
    forge.run("1d")
    smith = next(forge.export("residents"))
    assert smith["inventory"] == {"gold": 120, "ore": 40}
    assert smith["goal"] == "Save 400 gold by selling ore"
    assert "Curt" in smith["persona"]


@pytest.mark.parametrize(
    ("persona", "hours", "awake"),
    [
        ("Locks up at 6pm.", "9am-5pm", Hours(420, 1380)),
        ("In bed by nine.", "10pm-6am", Hours(900, 1860)),
    ],
)
def test_a_persona_never_puts_a_resident_to_bed_during_its_shift(write, persona, hours, awake):
    scenario = HAMLET.replace("The miller.", persona) + f"    hours: {hours}\n"
    assert load_scenario(write(scenario)).residents[2].awake == awake


def test_hours_given_that_fall_in_sleep_are_refused(write):
    with pytest.raises(InputError, match=r":29: Cleo Wynn would be asleep"):
        load_scenario(write(HAMLET + "    hours: 5am-1pm\n    wakes: 7am\n"))


def test_a_lodger_above_an_inn_has_private_rooms_and_leaves_it_public(make, write):
    scenario = "places: [{name: Crown Inn}]\nresidents: [{name: Al, home: Crown Inn/attic}, Bo]\n"
    assert "Crown Inn" in load_scenario(write(scenario)).residents[1].knows
    town = make(scenario)
    town.run("1h")
    places = {a["activity"]: a["place"] for a in town.export("actions") if a["resident"] == "Al"}
    assert places["eating breakfast"] == "Crown Inn/private living room/table"


@pytest.mark.parametrize("cut", ["Blunt, kind and early.", "Owes 1,000", "Blunt,\n    kind"])
def test_text_that_a_comma_would_cut_short_is_refused(write, cut):
    with pytest.raises(InputError, match=r"\.yaml:[23]: '.*' has no value.*put quotes"):
        load_scenario(write(f"residents:\n  - {{name: Edda, persona: {cut}}}"))
    whole = f'residents:\n  - {{name: Edda, goal: , persona: "{cut}", "work":,}}'
    assert " ".join(cut.split()) in load_scenario(write(whole)).residents[0].persona


def test_a_workplace_that_looks_short_for_a_declared_one_is_remarked_on(write):
    town, notes = "places: [{name: Staff Canteen}]\nresidents: [{name: Edda, work: Canteen}]", []
    load_scenario(write(town), notify=notes.append)
    assert [n.partition(":2: ")[2] for n in notes] == [
        "'Canteen' is a new place, not 'Staff Canteen'."
    ]
