"""Whole copies of a world, for saved games. A copy is a SQLite file, whatever holds the world."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

from sqlalchemy import Connection, select

from townsfolk.store import sqlite, tables
from townsfolk.store.address import Address, beside

ENDING = ".db"
_ROWS_AT_ONCE = 2000


def folder_of(world: Address) -> Path:
    """Where its saves are kept, unless the game has a folder of its own for them."""
    return beside(world, ".saves")


def saves_in(folder: Path) -> list[Path]:
    found = sorted(folder.glob(f"[!.]*{ENDING}"))
    return [path for path in found if path.is_file() and sqlite.is_world(path)]


def time_of(save: Path) -> datetime:
    with sqlite.draft_of(save, only_looking=True) as connection:
        moment: datetime = connection.execute(select(tables.world.c.time)).scalar_one()
    return moment


@contextmanager
def draft_from(writer: Connection) -> Iterator[Connection]:
    """A passing copy of all that has been committed."""
    writer.rollback()
    with sqlite.scratch() as draft:
        if writer.dialect.name == "sqlite":
            sqlite.copy_pages(writer, draft)
        else:
            sqlite.make_empty(draft)
            _copy_rows(writer, draft)
            writer.rollback()
        yield draft


def put_back(draft: Connection, writer: Connection) -> None:
    """The world becomes the draft in one transaction, so a kill leaves it as one or the other."""
    writer.rollback()
    if writer.dialect.name == "sqlite":
        sqlite.copy_pages(draft, writer)
        return
    from townsfolk.store import postgres

    _copy_rows(draft, writer)
    postgres.renumber(writer)


def _copy_rows(source: Connection, target: Connection) -> None:
    try:
        for table in tables.metadata.sorted_tables:
            target.execute(table.delete())
            query = select(table).order_by(*table.primary_key)
            rows = source.execute(query, execution_options={"stream_results": True})
            for batch in rows.mappings().partitions(_ROWS_AT_ONCE):
                target.execute(table.insert(), [dict(row) for row in batch])
        target.commit()
    finally:
        target.rollback()
