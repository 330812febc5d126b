import itertools
import shutil

import pytest
from stories import grouped, rows

from townsfolk import InputError, Town
from townsfolk.mind.settings import Settings
from townsfolk.scenario.sources import load_scenario
from townsfolk.world.clock import Hours

CLEAN = """\
Name,Whisper
Asha Noakes,"You like tea, hot; You owe Bram Ødegård money;"
Cleo Wynn,You sing
"""


@pytest.fixture(scope="module")
def ville(shared):
    root = shared / "data/smallville"
    return root / "storage", root / "static_dirs/assets/the_ville"


def test_the_25_resident_start_keeps_its_people_history_and_map(ville):
    storage, assets = ville
    notices = []
    town = load_scenario(
        storage / "base_the_ville_n25", assets / "agent_history_init_n25.csv", None, notices.append
    )
    assert (len(town.residents), len(town.places)) == (25, 19)
    assert (len(town.ground[0]), len(town.ground)) == (140, 100)
    assert sum(len(resident.memories) for resident in town.residents) == 248
    assert sum(len(room.things) for place in town.places for room in place.rooms) == 222
    assert town.settings == Settings() and "paper's retrieval" in notices[0]
    assert all(place.name == place.name.strip() for place in town.places)
    cafe = next(place for place in town.places if place.name == "Hobbs Cafe")
    assert (cafe.hours, cafe.members) == (Hours(480, 1200), ("Isabella Rodriguez",))


def test_its_day_runs_without_gaps(ville, tmp_path):
    storage, assets = ville
    history = assets / "agent_history_init_n25.csv"
    town = Town.create(
        tmp_path / "w.db", storage / "base_the_ville_n25", model="dummy", history=history
    )
    town.run("1d")
    lives = grouped(town.export("actions"), "resident")
    assert len(lives) == 25
    for actions in lives.values():
        assert all(a["end"] == b["start"] for a, b in itertools.pairwise(actions))
        done = {action["activity"] for action in actions}
        # A gathering may take the place of dinner.
        dined = "eating dinner" in done or any(a["manner"] == "attend" for a in actions)
        assert {"sleeping", "eating breakfast"} <= done and dined
    assert not rows(town, "events", reason="unreachable")


def test_an_unquoted_comma_loses_nothing(ville):
    storage, assets = ville
    history = assets / "agent_history_init_n3.csv"
    town = load_scenario(storage / "base_the_ville_isabella_maria_klaus", history)
    maria = next(resident for resident in town.residents if resident.name == "Maria Lopez")
    assert "," in maria.memories[-1].text
    assert f"{maria.memories[-1].text}\n" in history.read_text()


def test_a_folder_that_has_run_brings_its_memories_without_idle_noise(ville):
    town = load_scenario(ville[0] / "July1_the_ville_isabella_maria_klaus-step-3-2")
    texts = [memory.text for resident in town.residents for memory in resident.memories]
    assert texts and not any("idle" in text for text in texts)


def test_a_folder_away_from_its_map_asks_for_it_and_a_broken_file_is_named(ville, tmp_path):
    copy = tmp_path / "a/b/sim"
    shutil.copytree(
        ville[0] / "base_the_ville_isabella_maria_klaus", copy, copy_function=shutil.copyfile
    )
    with pytest.raises(InputError, match="--map"):
        load_scenario(copy)
    assert len(load_scenario(copy, matrix=ville[1] / "matrix").residents) == 3
    next(copy.glob("personas/Klaus*/*/scratch.json")).write_text('{"age": 20}')
    with pytest.raises(InputError, match=r"Klaus.*scratch.json: living_area"):
        load_scenario(copy, matrix=ville[1] / "matrix")


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN,
        CLEAN.encode("utf-16"),
        CLEAN.encode("cp1252"),
        CLEAN.replace('"', ""),
        "My town,\n,\n" + CLEAN.replace("\n", "\r\n\r\n"),
        CLEAN.replace("Name,", "NAME ;").replace('s,"', 's;"').replace("n,Y", "n;Y"),
        CLEAN.replace("e,W", "e\tW").replace('s,"', 's\t"').replace("n,Y", "n\tY"),
        CLEAN.replace("\n", ",,\n"),
        f"```\n{CLEAN}```",
        CLEAN.replace("Cleo Wynn", "**Cleo Wynn**"),
    ],
    ids=range(10),
)
def test_a_history_file_as_people_save_it(write, saved):
    town = load_scenario(write(), write(saved, "history.csv"))
    texts = [[memory.text for memory in resident.memories] for resident in town.residents]
    assert texts[0] == ["You like tea, hot", "You owe Bram Ødegård money"]
    assert texts[2] == ["You sing"]


@pytest.mark.parametrize(
    ("saved", "message"),
    [
        (
            CLEAN.replace("Cleo Wynn", "Cleo Wyn"),
            r"csv:3: nobody is called 'Cleo Wyn'. Did you mean",
        ),
        (CLEAN.replace("Name,Whisper\n", ""), r"csv:1: .*needs the header"),
        (CLEAN.replace(';"', ";"), r"csv:\d: not valid CSV"),
    ],
)
def test_a_broken_history_file_is_refused_with_its_line(write, saved, message):
    with pytest.raises(InputError, match=message):
        load_scenario(write(), write(saved, "history.csv"))
