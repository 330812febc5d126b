"""Making, opening and locking a world, in whichever store its address names."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import Any, Protocol

from sqlalchemy import Connection as Connection

from townsfolk.errors import InputError
from townsfolk.store import notebook, sqlite
from townsfolk.store.address import Address
from townsfolk.store.sqlite import is_world as is_world
from townsfolk.store.versions import FORMAT_VERSION as FORMAT_VERSION

Opened = AbstractContextManager[Connection]


class _Store(Protocol):
    """The module `sqlite` or `postgres`. Each takes its own kind of address."""

    def creating(self, world: Any, /) -> Opened: ...
    def writing(self, world: Any, /) -> Opened: ...
    def reading(self, world: Any, /) -> Opened: ...
    def explained(self, world: Any, /) -> AbstractContextManager[None]: ...
    def exists(self, world: Any, /) -> bool: ...
    def has_writer(self, world: Any, /) -> bool: ...


@contextmanager
def creating(world: Address) -> Iterator[Connection]:
    """An empty world, which appears only once it is whole, and overwrites nothing."""
    with _store(world).creating(world) as new:
        yield new
    notebook.begin_anew(notebook.notebook_of(world))


def writing(world: Address) -> Opened:
    """As its only writer. A commit returns once it would survive a power cut."""
    return _store(world).writing(world)


def unsynced(writer: Connection) -> AbstractContextManager[None]:
    """For commits that nobody is told of. They outlive a kill, but need not wait for the disk.

    Whatever transaction was open is rolled back.
    """
    writer.rollback()
    return sqlite.unsynced(writer) if writer.dialect.name == "sqlite" else nullcontext()


def enlarge_cache(writer: Connection) -> None:
    """For a writer that players wait on. PostgreSQL sees to this itself."""
    if writer.dialect.name == "sqlite":
        sqlite.enlarge_cache(writer)


def reading(world: Address) -> Opened:
    """One consistent view, even while a run is writing."""
    return _store(world).reading(world)


def explained(world: Address) -> AbstractContextManager[None]:
    """The database's errors, as messages that say how to go on."""
    return _store(world).explained(world)


def exists(world: Address) -> bool:
    """An empty schema is a place for a world, like a name that no file has."""
    return _store(world).exists(world)


def has_writer(world: Address) -> bool:
    return _store(world).has_writer(world)


def _store(world: Address) -> _Store:
    if isinstance(world, Path):
        return sqlite
    try:
        from townsfolk.store import postgres
    except ImportError as error:
        raise InputError(
            'A world in PostgreSQL needs the extra: pip install "townsfolk[postgres]".'
        ) from error
    return postgres
