"""`embedded` is the default when a world is made, and that world's model ever after."""

import gzip
import sqlite3
from contextlib import closing
from datetime import timedelta
from pathlib import Path

import pytest

from townsfolk import Town
from townsfolk.models import choose
from townsfolk.models.dummy import DummyModel

SMOLLM2 = "embedded:HuggingFaceTB/SmolLM2-1.7B-Instruct"


@pytest.fixture
def loaded(monkeypatch):
    names = set()
    monkeypatch.setattr(choose, "load_model", lambda name, _: names.add(name) or DummyModel())
    return names


def test_a_new_world_records_the_full_name_of_its_model(write, tmp_path, loaded):
    town = Town.create(tmp_path / "world.db", write(), embedder="dummy")
    town.run("8h", model="embedded")
    assert loaded == {town.stats()["model"]} == {choose.DEFAULT_MODEL} != {SMOLLM2}


@pytest.mark.parametrize(
    "again", [{}, {"model": "embedded"}, {"task_models": {"speech": "embedded"}}]
)
def test_a_world_of_format_5_goes_on_with_smollm2(tmp_path, loaded, again):
    world, saved = tmp_path / "world.db", Path(__file__).parents[1] / "released/format-5.db.gz"
    world.write_bytes(gzip.decompress(saved.read_bytes()))
    with closing(sqlite3.connect(world)) as connection, connection:
        connection.execute("UPDATE world SET model = 'embedded'")
    town = Town(world)
    town.run(until=town.time + timedelta(minutes=1), **again)
    assert loaded == {town.stats()["model"]} == {SMOLLM2}
