"""A fork has its parent's past, and a future of its own."""

import json
from datetime import timedelta

import pytest
from stories import FIRE, Scripted, faithful, history, rows
from typer.testing import CliRunner

from townsfolk import InputError, Town
from townsfolk.cli.app import app
from townsfolk.store import file
from townsfolk.store.forking import fork
from townsfolk.store.records import parent_of

SECRET = "A zeppelin has landed behind the Mill."


def forked(town, name="fork.db", **options):
    fork(town.path, town.path.with_name(name), **options)
    return Town(town.path.with_name(name))


def test_a_fork_continued_equals_its_parent_continued(make):
    parent = make(FIRE)
    parent.run("4h", model=faithful())
    copy = forked(parent)
    for town in (parent, copy):
        town.run("8h", model=faithful())
    assert history(copy) == history(parent) and rows(copy, "utterances")


@pytest.mark.parametrize("minutes", [0, 20, 193, 308])
def test_a_fork_from_the_past_is_the_world_that_stopped_then(make, minutes):
    parent, stopped = make(FIRE), make(FIRE, "stopped.db")
    stopped.run(timedelta(minutes=minutes), model=faithful())
    parent.run("7h", model=faithful())
    copy = forked(parent, moment=stopped.time)
    assert history(copy) == history(stopped)
    copy.run("7h", model=faithful())
    assert history(copy) == history(parent)


def test_a_whisper_to_the_fork_leaves_the_parent_unchanged(make):
    parent = make()
    parent.run("2h")
    before = parent.path.read_bytes()
    copy = forked(parent)
    copy.whisper("Bram", SECRET)
    copy.run("4h")
    assert rows(copy, "memories", source="whispered") and parent.path.read_bytes() == before


def test_a_fork_from_an_earlier_time_knows_nothing_later(make):
    parent = make()
    parent.run("3h", model=faithful())
    moment = parent.time
    parent.whisper("Bram", SECRET, model=faithful())
    parent.run("6h", model=faithful())
    copy = forked(parent, moment=moment)
    assert b"zeppelin" in parent.path.read_bytes() and b"zeppelin" not in copy.path.read_bytes()
    copy.run("6h", model=faithful())
    assert "zeppelin" not in json.dumps(history(copy))


def test_a_fork_pays_for_no_answer_that_its_parent_had(make):
    parent = make()
    parent.run("5h")
    copy, model = forked(parent, moment=parent.time - timedelta(hours=2)), Scripted()
    inherited = copy.stats()["calls"]
    copy.run("5h", model=model)
    assert 0 < len(model.prompts) == parent.stats()["calls"] - inherited


def test_a_fork_with_another_seed_goes_its_own_way_and_remembers_its_parent(make):
    parent = make(seed=4)
    parent.run("3h")
    done = CliRunner().invoke(app, ["fork", "world.db", "new.db", "--at", "8am", "--seed", "5"])
    copy = Town("new.db")
    with file.reading(copy.path) as connection:
        origin = parent_of(connection)
    assert done.exit_code == 0
    assert origin == {"world": "world.db", "seed": 4, "time": "2026-03-02T08:00:00"}
    copy.run("3h")
    assert rows(copy, "actions") != rows(parent, "actions")


@pytest.mark.parametrize("name", ["world.db", "town.yaml"])
def test_a_fork_overwrites_nothing(make, tmp_path, name):
    parent = make()
    before = (tmp_path / name).read_bytes()
    with pytest.raises(InputError, match="never overwrites"):
        forked(parent, name)
    assert (tmp_path / name).read_bytes() == before
