from itertools import pairwise

import pytest
from stories import command, doing, faithful, grouped, history, reader, rows

from townsfolk import InputError, Town

NEWCOMERS = """\
places:
  - {name: Smithy, about: forging iron, objects: [anvil]}
residents:
  - {name: Dov Amsel, persona: A smith., work: Smithy}
  - {name: Eli Roth, persona: A cook., work: Tea Room, home: Asha Noakes's home}
"""


def is_seamless(town):
    lives = grouped(town.export("actions"), "resident").values()
    return all(a["end"] == b["start"] for life in lives for a, b in pairwise(life))


def test_newcomers_live_among_the_others_and_the_past_is_untouched(make, write):
    town = make()
    town.run("6h", model=faithful())
    before = history(town)
    done = command("add", town.path, write(NEWCOMERS, "more.yaml"))
    assert "Dov Amsel and Eli Roth" in done.stdout and "Smithy" in done.stdout
    town.run("2d", model=faithful())
    assert list(town.export("utterances"))[: len(before["utterances"])] == before["utterances"]
    assert rows(town, "actions", resident="Dov Amsel")[0]["start"] == "2026-03-02T12:00:00"
    assert doing(town, "Dov Amsel", "2026-03-03T10:00:00")["place"].startswith("Smithy")
    assert doing(town, "Eli Roth", "2026-03-03T03:00:00")["place"].startswith("Asha Noakes's home")
    assert rows(town, "events", kind="appointment", resident="Eli Roth")
    assert not rows(town, "events", reason="unreachable") and is_seamless(town)
    assert (town.stats()["residents"], town.stats()["resident_days"]) == (5, 3 * 2 + 2 * 1.75)
    with pytest.raises(InputError, match="came to town only at 2026-03-02 12:00"):
        town.why("Dov", "2026-03-02 08:00")


def test_a_newcomer_can_walk_from_a_new_house_into_a_drawn_map(shared, tmp_path, write):
    simulation = shared / "data/smallville/storage/base_the_ville_isabella_maria_klaus"
    town = Town.create(tmp_path / "w.db", simulation, model="dummy")
    town.add(write("name,work\nDov Amsel,Hobbs Cafe\n", "more.csv"))
    town.run("11h")
    assert doing(town, "Dov Amsel", "2023-02-13T10:30:00")["place"].startswith("Hobbs Cafe")


def test_someone_who_leaves_in_mid_conversation_is_missed_and_never_seen_again(make):
    probe, town = make(name="probe.db"), make()
    probe.run("8h", model=faithful())
    talk = rows(probe, "actions", resident="Bram Ødegård", manner="talk")[0]
    town.run(until=talk["end"][:16].replace("T", " "), model=faithful())
    assert doing(town, "Bram Ødegård", talk["start"])["manner"] == "talk"
    left = town.remove("bram ødegård")["time"]
    town.announce("The mill is closed today.", model=faithful())
    town.run("2d", model=faithful())
    assert rows(town, "actions", resident="Bram Ødegård")[-1]["end"] == left
    assert [r["name"] for r in town.export("residents")] == ["Asha Noakes", "Cleo Wynn"]
    assert rows(town, "memories", resident="Asha Noakes", text="Bram Ødegård has left town.")
    seen = [m for m in rows(town, "memories", source="seen") if m["time"] > left]
    assert not any("Bram" in memory["text"] for memory in seen) and is_seamless(town)
    assert town.interview("Bram", "Well?", at=talk["start"], model="dummy")["answer"]
    with pytest.raises(InputError, match="left town at"):
        town.whisper("Bram", "Come back.")


def test_a_place_that_has_gone_empties_and_nobody_goes_there_again(make):
    town = make()
    town.run("4h30m", model=faithful())
    closed = town.remove("Tea Room")["time"]
    town.run("2d", model=faithful())
    later = [action for action in town.export("actions") if action["start"] >= closed]
    assert not any(action["place"].startswith("Tea Room") for action in later)
    assert doing(town, "Asha Noakes", "2026-03-02T11:45:00")["manner"] != "wait"
    assert not rows(town, "actions", manner="attend")
    town.whisper("Cleo", "Go to the Tea Room.", model=(model := faithful(reading=reader("errand"))))
    offered = {c for p in model.prompts if p.task == "errand" for b in p.blanks for c in b.choices}
    assert "Mill" in offered and "Tea Room" not in offered
    assert rows(town, "residents", name="Asha Noakes")[0]["work"] is None and is_seamless(town)


@pytest.mark.parametrize(
    ("change", "given", "message"),
    [
        ("remove", "Bram", "Did you mean 'Bram Ødegård'"),
        ("remove", "Cleo Wynn's home", "home to Cleo Wynn"),
        ("add", "residents:\n  - Dov\n  - cleo wynn\n", "more.yaml:3: this world has"),
        ("add", "residents: [{name: Dov, work: Tea Rom}]\n", "Did you mean 'Tea Room'"),
        ("add", "start: 2030-01-01\nresidents: [Dov]\n", "`start:` cannot be added"),
    ],
)
def test_a_change_that_is_refused_changes_nothing(make, write, change, given, message):
    town = make()
    before = history(town)
    with pytest.raises(InputError, match=message):
        getattr(town, change)(write(given, "more.yaml") if change == "add" else given)
    assert history(town) == before
