"""What was acknowledged is on the disk, and a log never damages a backup."""

import asyncio
import shutil
import sqlite3
from contextlib import asynccontextmanager, closing, suppress

import pytest
from games import MARKET
from sqlalchemy import Engine, event
from stories import history

from townsfolk import InputError, Town
from townsfolk.game.session import serve
from townsfolk.models.roster import Choice
from townsfolk.store import file

FULL = 2
"""SQLite's number for a commit that waits for the disk."""


@pytest.fixture
def commits():
    """For each commit that wrote, the tables that it added to and whether it waited."""
    seen, added = [], set()

    def executing(connection, cursor, statement, *_):
        if statement.startswith("INSERT INTO"):
            added.add(statement.split()[2])

    def committing(connection):
        [(level,)] = connection.connection.driver_connection.execute("PRAGMA synchronous")
        seen.append((set(added), level >= FULL))
        added.clear()

    listeners = {"before_cursor_execute": executing, "commit": committing}
    for name, listener in listeners.items():
        event.listen(Engine, name, listener)
    yield seen
    for name, listener in listeners.items():
        event.remove(Engine, name, listener)


def serve_while(town, play):
    async def main():
        @asynccontextmanager
        async def opened(session):
            playing = asyncio.create_task(play(session.game))
            playing.add_done_callback(lambda _: serving.cancel())
            yield

        serving = asyncio.create_task(serve(town.path, Choice(), 600, print, opened))
        with suppress(asyncio.CancelledError):
            await serving

    asyncio.run(main())


def test_a_players_write_and_every_event_wait_for_the_disk(make, commits):
    async def play(game):
        game.join("Robin", "Bakehouse", "key", "request")
        await asyncio.sleep(0.5)

    serve_while(make(MARKET), play)
    assert [waited for added, waited in commits if "receipts" in added] == [True]
    assert {waited for added, waited in commits if "feed" in added} == {True}


def test_a_whisper_and_a_runs_progress_wait_for_the_disk_and_an_answer_does_not(make, commits):
    town = make()
    town.run("1h")
    town.whisper("Bram", "The river is rising.")
    assert {waited for added, waited in commits if "memories" in added} == {True}
    assert {waited for added, waited in commits if "calls" in added} == {False}


@pytest.mark.postgres
def test_a_server_that_is_tuned_for_speed_waits_too(postgres, found):
    town = found(f"{postgres.address()}&options=-c%20synchronous_commit%3Doff")
    with file.writing(town.path) as connection:
        assert connection.exec_driver_sql("SHOW synchronous_commit").scalar() == "on"


def test_only_the_writer_touches_the_log_of_a_served_world(make):
    town, statements = make(MARKET), {}

    def connected(driver, _):
        driver.set_trace_callback(statements.setdefault(driver, []).append)

    async def play(game):
        await asyncio.sleep(1.5)

    event.listen(Engine, "connect", connected)
    try:
        serve_while(town, play)
    finally:
        event.remove(Engine, "connect", connected)
    changes = ("INSERT", "UPDATE", "PRAGMA wal_checkpoint")
    assert sum(any(s.startswith(changes) for s in its) for its in statements.values()) == 1


def as_if_killed(town, copy, end):
    """Leave `copy` and its log as a kill during a run would."""

    def keep(_):
        for ending in ("", "-wal"):
            shutil.copy(f"{town.path}{ending}", f"{copy}{ending}")

    town.run(end, on_progress=keep)


def test_a_backup_restored_beside_a_stale_log_is_unharmed_and_the_log_is_named(make, tmp_path):
    town, world, log = make(), tmp_path / "killed.db", tmp_path / "killed.db-wal"
    backup, then = town.path.read_bytes(), history(town)
    town.run("3h")
    as_if_killed(town, world, "5h")
    world.write_bytes(backup)
    with pytest.raises(InputError, match=r"killed\.db-wal was left by .* delete that log"):
        Town(world)
    assert world.read_bytes() == backup
    log.unlink()
    assert history(Town(world)) == then


def test_a_killed_worlds_own_log_is_read(make, tmp_path):
    as_if_killed(town := make(), tmp_path / "killed.db", "2h")
    assert history(Town(tmp_path / "killed.db")) == history(town)


def test_damage_from_the_log_of_a_backup_made_during_a_run_names_the_log(make, tmp_path):
    town, world = make(), tmp_path / "killed.db"
    with closing(sqlite3.connect(shutil.copy(town.path, tmp_path / "backup.db"))) as backup:
        backup.execute("PRAGMA journal_mode = WAL")
    town.run("8h")
    as_if_killed(town, world, "9h")
    shutil.copy(tmp_path / "backup.db", world)
    with pytest.raises(InputError, match=r"damaged .* killed\.db-wal"):
        history(Town(world))
