"""Making, opening and locking a world, in whichever store its address names."""

from __future__ import annotations

from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Protocol

from sqlalchemy import Connection

from townsfolk.errors import InputError
from townsfolk.store import sqlite
from townsfolk.store.address import Address, Schema
from townsfolk.store.sqlite import is_world as is_world
from townsfolk.store.versions import FORMAT_VERSION as FORMAT_VERSION

Opened = AbstractContextManager[Connection]


class _Store(Protocol):
    def creating(self, world: Schema) -> Opened: ...
    def writing(self, world: Schema) -> Opened: ...
    def reading(self, world: Schema) -> Opened: ...
    def explained(self, world: Schema) -> AbstractContextManager[None]: ...
    def is_taken(self, world: Schema) -> bool: ...


def creating(world: Address) -> Opened:
    """An empty world, which appears only once it is whole, and overwrites nothing."""
    return sqlite.creating(world) if isinstance(world, Path) else _postgres().creating(world)


def writing(world: Address) -> Opened:
    """As its only writer."""
    return sqlite.writing(world) if isinstance(world, Path) else _postgres().writing(world)


def prompt_commits(world: Address, writer: Connection) -> AbstractContextManager[None]:
    """For a writer that someone is waiting on. PostgreSQL sees to this itself."""
    return sqlite.prompt_commits(world, writer) if isinstance(world, Path) else nullcontext()


def reading(world: Address) -> Opened:
    """One consistent view, even while a run is writing."""
    return sqlite.reading(world) if isinstance(world, Path) else _postgres().reading(world)


def explained(world: Address) -> AbstractContextManager[None]:
    """The database's errors, as messages that say how to go on."""
    return sqlite.explained(world) if isinstance(world, Path) else _postgres().explained(world)


def is_taken(world: Schema) -> bool:
    return _postgres().is_taken(world)


def _postgres() -> _Store:
    try:
        from townsfolk.store import postgres
    except ImportError as error:
        raise InputError(
            'A world in PostgreSQL needs the extra: pip install "townsfolk[postgres]".'
        ) from error
    return postgres
