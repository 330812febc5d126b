"""A world in the released format, opened in the places and at the moments that are awkward."""

import gzip
import os
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

import numpy as np
import pytest
import sqlalchemy as sa
from alembic import command as alembic
from stories import history

from townsfolk import InputError, Town
from townsfolk.store import file, past, sqlite, versions
from townsfolk.store.address import locate

RELEASED = Path(__file__).parents[1] / "released" / "format-5.db.gz"


def released(path):
    path.write_bytes(gzip.decompress(RELEASED.read_bytes()))
    return path


def query(path, sql):
    with closing(sqlite3.connect(path)) as database:
        return database.execute(sql).fetchall()


@pytest.fixture
def upgraded(tmp_path):
    return Town(released(tmp_path / "upgraded.db"))


@contextmanager
def format_5(address, monkeypatch):
    upgrade = alembic.upgrade
    with monkeypatch.context() as older:
        older.setattr(alembic, "upgrade", lambda config, _: upgrade(config, "0005"))
        older.setattr(versions, "FORMAT_VERSION", 5)
        with file.creating(locate(address)) as connection:
            yield connection


def copy_to_postgres(path, address, monkeypatch):
    source, theirs = sa.create_engine(f"sqlite:///{path}", poolclass=sa.NullPool), sa.MetaData()
    theirs.reflect(source, only=lambda name, _: name != "alembic_version")
    theirs.tables["memories"].c.vector.type = sa.types.NullType()
    with source.connect() as old, format_5(address, monkeypatch) as connection:
        for table in theirs.sorted_tables:
            rows = [dict(row) for row in old.execute(sa.select(table)).mappings()]
            for row in rows if table.name == "memories" else ():
                row["vector"] = str(np.frombuffer(row["vector"], "<f4").tolist())
            if rows:
                connection.execute(table.insert(), rows)


def test_the_first_migration_builds_the_tables_that_were_released(tmp_path, monkeypatch):
    with format_5(tmp_path / "built.db", monkeypatch):
        pass
    columns = "SELECT m.name, c.* FROM sqlite_master m, pragma_table_info(m.name) c ORDER BY 1, 2"
    indexes = "SELECT name, sql FROM sqlite_master WHERE type = 'index' ORDER BY name"
    for sql in (columns, indexes):
        assert query(tmp_path / "built.db", sql) == query(released(tmp_path / "old.db"), sql)


def test_it_keeps_its_vectors_and_shrinks(upgraded, tmp_path):
    old = released(tmp_path / "old.db")
    floats = query(old, "SELECT vector FROM memories WHERE resident = 'Sim' ORDER BY id")
    with file.reading(upgraded.path) as connection:
        now = past.stream(connection, "Sim", past.header(connection).step).vectors
    before = np.array([np.frombuffer(vector, "<f4") for (vector,) in floats])
    assert ((before * now).sum(axis=1) > 0.9999).all()
    assert upgraded.path.stat().st_size < old.stat().st_size * 0.6


@pytest.mark.postgres
def test_it_goes_on_the_same_in_postgresql(upgraded, postgres, tmp_path, monkeypatch):
    copy_to_postgres(released(tmp_path / "old.db"), address := postgres.address(), monkeypatch)
    reader = f"{address}&options=-c%20default_transaction_read_only%3Don"
    with pytest.raises(InputError, match="owner open it once"):
        Town(reader)
    away = Town(address)
    assert history(Town(reader)) == history(upgraded)
    for town in (away, upgraded):
        town.run(until=town.time.replace(hour=23, minute=0, second=0))
    assert history(away) == history(upgraded)


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions")
def test_a_read_only_one_is_read_and_left_as_it_is(upgraded):
    expected, me = history(upgraded), os.geteuid()
    with tempfile.TemporaryDirectory() as folder:
        old = released(Path(folder, "old.db"))
        before = old.read_bytes()
        old.chmod(0o444)
        old.parent.chmod(0o555)
        os.seteuid(me or 65534)  # Root may write anywhere.
        try:
            assert history(Town(old)) == expected
            with pytest.raises(InputError, match="cannot write here"):
                Town(old).run("9d")
        finally:
            os.seteuid(me)
        assert old.read_bytes() == before


def test_one_that_an_older_run_is_writing_can_be_read(upgraded, tmp_path):
    old = released(tmp_path / "old.db")
    with sqlite._sole_writer(old):
        assert history(Town(old)) == history(upgraded)
    assert query(old, "PRAGMA user_version") == [(5,)]


def test_a_kill_half_way_through_loses_nothing(upgraded, tmp_path):
    old = released(tmp_path / "old.db")
    # With so small a cache, the changes are in the file by the time of the kill.
    dying = f"""
import os, sqlalchemy, townsfolk
@sqlalchemy.event.listens_for(sqlalchemy.Engine, "before_cursor_execute")
def die(connection, cursor, statement, *_):
    cursor.execute("PRAGMA cache_size = 5")
    if statement.startswith("UPDATE memories SET \\"time\\""):
        os._exit(9)
townsfolk.Town({str(old)!r})
"""
    assert subprocess.run([sys.executable, "-c", dying]).returncode == 9
    assert old.read_bytes() != gzip.decompress(RELEASED.read_bytes())
    assert history(Town(old)) == history(upgraded)


def test_one_from_before_the_first_release_is_refused(tmp_path):
    query(old := released(tmp_path / "old.db"), "PRAGMA user_version = 4")
    with pytest.raises(InputError, match="format 4, from before"):
        Town(old)


def test_a_task_that_was_renamed_keeps_its_own_model(tmp_path):
    path, given = released(tmp_path / "old.db"), '{"invitation":"dummy","speech":"dummy"}'
    with closing(sqlite3.connect(path)) as database, database:
        for table in ("scenario", "states"):
            database.execute(
                f"""UPDATE {table} SET json = replace(json, '"models":{{}}', ?)""",
                (f'"models":{given}',),
            )
    with file.reading(locate(Town(path).path)) as connection:
        assert past.scenario(connection).models == {"attend": "dummy", "speech": "dummy"}
