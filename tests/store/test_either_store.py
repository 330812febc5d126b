"""What is promised of a world, whether it is in SQLite or in PostgreSQL."""

import json
from datetime import datetime, timedelta
from types import SimpleNamespace

import numpy as np
import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import func, select
from stories import FIRE, command, faithful, history

from townsfolk import InputError, Town
from townsfolk.store import embeddings, file, past, tables, vectors, versions
from townsfolk.store.address import locate

NOW = {"step": 0, "time": datetime(2026, 3, 2, 6, 0, 0, 1)}


def differences(connection):
    options = {}
    if connection.dialect.name == "postgresql":
        options["version_table"] = "townsfolk_format"
        # So that the type of the vectors is known by its plain name.
        path = func.concat(func.current_setting("search_path"), ", public")
        connection.execute(select(func.set_config("search_path", path, True)))
    context = MigrationContext.configure(connection, opts=options)
    assert int(context.get_current_revision()) == file.FORMAT_VERSION
    return compare_metadata(context, tables.metadata)


def test_the_migrations_build_the_tables_that_the_code_uses(found, vacant):
    with file.reading(found(vacant).path) as connection:
        assert differences(connection) == []


def test_a_newer_world_is_refused(found, vacant, monkeypatch):
    found(vacant)
    monkeypatch.setattr(versions, "FORMAT_VERSION", file.FORMAT_VERSION - 1)
    with pytest.raises(InputError, match="newer Townsfolk"):
        Town(vacant)


def test_a_world_is_never_overwritten_and_reading_makes_none(found, vacant):
    with pytest.raises(InputError, match="no such world"):
        Town(vacant)
    assert not file.exists(locate(vacant))
    before = history(found(vacant))
    with pytest.raises(InputError, match="never overwrites"):
        found(vacant, FIRE.replace("Cleo", "Dora"))
    assert history(Town(vacant)) == before


def test_a_world_appears_whole_or_not_at_all(found, vacant):
    with pytest.raises(KeyboardInterrupt), file.creating(locate(vacant)) as connection:
        connection.execute(tables.scenario.insert(), {"json": "half"})
        connection.commit()
        assert not file.exists(locate(vacant))
        raise KeyboardInterrupt
    assert not file.exists(locate(vacant))
    assert found(vacant).stats()["residents"] == 3


def test_a_second_writer_is_refused_while_readers_are_welcome(found, vacant):
    town, others = found(vacant), []

    def meanwhile(_):
        if not others:
            others.extend([command("run", "--world", vacant), command("stats", vacant)])
            with pytest.raises(InputError, match="another run is writing"):
                Town(vacant).run("2d")
            assert file.has_writer(locate(vacant))

    assert not file.has_writer(locate(vacant))
    town.run("6h", on_progress=meanwhile)
    assert [done.returncode for done in others] == [2, 0]
    assert "another run is writing" in others[0].stderr
    assert town.time.hour == 12


def test_a_reader_sees_one_moment_while_a_writer_goes_on(found, vacant):
    world = found(vacant).path
    with file.writing(world) as writer, file.reading(world) as reader:
        assert past.header(reader).step == 0
        writer.execute(tables.world.update().values(step=7))
        writer.commit()
        assert past.header(reader).step == 0
        with file.reading(world) as later:
            assert past.header(later).step == 7


def test_awkward_values_come_back_as_they_went_in(found, vacant):
    names = ["zed", "Zed", "a b", "ab", "Ødegård", "nul\0here", "\uffff0", "🙂", "100%s"]
    fields = {"z": "\0 \ud800", "a": [2**70, 0.1, None], "": {}}
    vector = vectors.pack([-0.0, 1 / 3, 1e-45, -0.9])
    memory = dict.fromkeys(("kind", "source", "text"), "") | NOW | {"evidence": fields}
    memories, world = tables.memories, found(vacant).path
    with file.writing(world) as connection:
        connection.execute(memories.delete())
        rows = [memory | {"resident": n, "importance": 2**40, "vector": vector} for n in names]
        connection.execute(memories.insert(), rows)
        connection.commit()
    with file.reading(world) as connection:
        ordered = select(memories.c.resident).order_by(memories.c.resident)
        assert list(connection.scalars(ordered)) == sorted(names)
        row = connection.execute(select(memories).filter_by(resident="nul\0here")).one()
        total = connection.scalar(select(func.sum(memories.c.importance)))
        assert not connection.scalar(select(func.count()).where(memories.c.id > 2**61))
    assert (row.vector, row.time) == (vector, NOW["time"])
    assert json.dumps([row.evidence, total]) == json.dumps([fields, len(names) * 2**40])


def test_a_world_can_change_to_an_embedder_of_another_width(found, vacant):
    narrow = SimpleNamespace(name="narrow", embed=lambda text: np.array([len(text), 0.5]))
    with file.writing(found(vacant).path) as connection:
        embeddings.embed_again(connection, narrow)
        stream = past.stream(connection, "Cleo Wynn", 0)
        assert embeddings.width(connection) == 2
    assert list(stream.vectors[0]) == list(vectors.rounded([len(stream[0].text), 0.5]))


def test_a_fork_from_the_past_goes_on_as_its_parent_did(make, vacant):
    parent = make(FIRE)
    parent.run("7h", model=faithful())
    copy = parent.fork(vacant, parent.time - timedelta(minutes=130))
    assert history(copy) != history(parent)
    copy.run("7h", model=faithful())
    assert history(copy) == history(parent)


def test_a_world_that_has_folded_a_day_resumes_to_the_same_history(make, found, vacant):
    unbroken, stopped = make(), found(vacant)
    unbroken.run("60h")
    stopped.run("52h")
    assert any(memory["source"] == "summarised" for memory in stopped.export("memories"))
    stopped.run("60h")
    assert history(stopped) == history(unbroken)
    assert stopped.recall("Bram", "lunch yesterday") == unbroken.recall("Bram", "lunch yesterday")
