"""Making, opening and locking the PostgreSQL schema that holds a world."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from typing import Any

import pgvector.sqlalchemy  # noqa: F401  (If it is missing, that shows now and not mid-run.)
import psycopg
from psycopg import errors
from psycopg.conninfo import conninfo_to_dict
from psycopg.sql import SQL, Identifier
from sqlalchemy import Connection, func, select
from sqlalchemy.exc import DBAPIError, PendingRollbackError

from townsfolk.errors import InputError, StoppedError, TownsfolkError
from townsfolk.store import tables, versions
from townsfolk.store.address import Schema
from townsfolk.store.dialect import connection_over

VERSION_TABLE = "townsfolk_format"
"""Alembic's table, under a name that also marks a schema as a world."""
# Either end gives up on a silent other within a minute, so a dead machine frees its world.
_KEEPALIVES = {"keepalives_idle": 30, "keepalives_interval": 10, "keepalives_count": 3}
# With fewer digits, a vector would not come back as it went in.
_SETTINGS = {"extra_float_digits": 3} | {f"tcp_{name}": n for name, n in _KEEPALIVES.items()}
_FORBIDDEN = errors.InsufficientPrivilege, errors.ReadOnlySqlTransaction


class _Session(psycopg.Connection[tuple[Any, ...]]):
    drafting = False
    """While a world is being made, its maker's commits are only points to roll back to."""

    def commit(self) -> None:
        if self.drafting:
            self.execute("SAVEPOINT draft")
        else:
            super().commit()

    def rollback(self) -> None:
        if self.drafting:
            self.execute("ROLLBACK TO SAVEPOINT draft")
        else:
            super().rollback()

    def value(self, query: str, *parameters: object) -> Any:
        row = self.execute(query, parameters).fetchone()
        return row[0] if row else None


@contextmanager
def creating(world: Schema) -> Iterator[Connection]:
    with _opened(world) as (session, connection):
        _lock(world, session)
        if _tables_in(world, session):
            raise InputError(f"{world}: this schema is in use, and a world never overwrites one.")
        if (encoding := session.value("SHOW server_encoding")) not in ("UTF8", "SQL_ASCII"):
            raise InputError(f"{world}: this database is in {encoding}. A world needs UTF8.")
        _provide_vectors(world, session)
        # An empty one may have been made for a user who is not allowed to make any.
        if not session.value("SELECT true FROM pg_namespace WHERE nspname = %s", world.name):
            session.execute(SQL("CREATE SCHEMA {}").format(Identifier(world.name)))
        session.drafting = True
        try:
            _migrate(world, session, connection)
            yield connection
            connection.commit()
        finally:
            session.drafting = False
        session.commit()


@contextmanager
def writing(world: Schema) -> Iterator[Connection]:
    with _opened(world) as (session, connection):
        _lock(world, session)
        if _is_old(world, session):
            _upgrade(world, session, connection)
        renumber(connection)
        yield connection


@contextmanager
def reading(world: Schema) -> Iterator[Connection]:
    with _opened(world) as (session, connection):
        if _is_old(world, session):
            # Its locks on the tables would otherwise hold up the migration.
            session.rollback()
            with writing(world):
                pass
        session.rollback()
        session.isolation_level, session.read_only = psycopg.IsolationLevel.REPEATABLE_READ, True
        yield connection


def has_writer(world: Schema) -> bool:
    with _opened(world) as (session, _):
        tried = session.execute("SELECT pg_try_advisory_xact_lock(%s)", [_key_of(world)])
        return tried.fetchone() == (False,)


def exists(world: Schema) -> bool:
    with _opened(world) as (session, _):
        return bool(_tables_in(world, session))


@contextmanager
def explained(world: Schema) -> Iterator[None]:
    try:
        yield
    except (DBAPIError, PendingRollbackError, psycopg.Error) as error:
        cause = error.orig if isinstance(error, DBAPIError) else error
        if not isinstance(cause, psycopg.Error | PendingRollbackError):
            raise  # It is the other store's, in a copy between the two.
        raise _explain(world, cause) from error


def _explain(world: Schema, cause: Exception) -> TownsfolkError:
    if isinstance(cause, _FORBIDDEN):
        return InputError(f"{world}: this is not allowed ({_said(cause)}). Check the permissions.")
    if isinstance(cause, errors.DiskFull):
        trouble = "the database's disk is full"
    elif isinstance(cause, psycopg.OperationalError) and cause.sqlstate:
        trouble = f"the database stopped this command ({_said(cause)})"
    elif isinstance(cause, psycopg.Error) and not _is_lost(cause):
        return InputError(f"{world}: this world is damaged ({_said(cause)}).")
    else:
        trouble = "the connection to the database was lost"
    return StoppedError(
        f"{world}: {trouble}. What was saved is whole. When the database is ready, run the same "
        "command again."
    )


def _is_lost(cause: psycopg.Error) -> bool:
    return isinstance(
        cause,
        psycopg.OperationalError | psycopg.InterfaceError | errors.IdleInTransactionSessionTimeout,
    )


def _said(error: Exception) -> str:
    return str(error).strip().partition("\n")[0].rstrip(".")


@contextmanager
def _opened(world: Schema) -> Iterator[tuple[_Session, Connection]]:
    with closing(_connect(world)) as session, explained(world):
        settings = _SETTINGS | {"search_path": f'"{world.name}"'}
        session.execute("; ".join(f"SET {name} = {value}" for name, value in settings.items()))
        # A server that is tuned for speed would acknowledge what a power cut can undo.
        if session.value("SHOW synchronous_commit") == "off":
            session.execute("SET synchronous_commit = on")
        session.commit()
        connection = connection_over(session)
        try:
            yield session, connection
        finally:
            with suppress(DBAPIError):
                connection.close()


def _connect(world: Schema) -> _Session:
    options: dict[str, Any] = {"fallback_application_name": "townsfolk", **_KEEPALIVES}
    if "PGCONNECT_TIMEOUT" not in os.environ:
        options["connect_timeout"] = 10
    # Neither error is chained: the driver's holds the connection's parameters.
    try:
        options |= conninfo_to_dict(world.database, client_encoding="UTF8", **dict(world.secrets))
        return _Session.connect(**options)
    except (psycopg.ProgrammingError, UnicodeError):
        problem = "A world's address holds something that PostgreSQL's client does not understand."
    except psycopg.Error as error:
        reason = " ".join(_said(error).rpartition("failed: ")[2].removeprefix("FATAL:").split())
        problem = f"{world}: cannot connect ({reason})."
    raise InputError(problem)


def _key_of(world: Schema) -> int:
    digest = hashlib.blake2b(f"townsfolk {world.name}".encode(), digest_size=8).digest()
    return int.from_bytes(digest, signed=True)


def _lock(world: Schema, session: _Session) -> None:
    """The server releases this lock with its session, so a killed run leaves no stale one."""
    try:
        # The last holder's session ends a moment after it has closed.
        session.execute("SET LOCAL lock_timeout = '1s'")
        session.execute("SELECT pg_advisory_lock(%s)", [_key_of(world)])
    except errors.LockNotAvailable as error:
        raise InputError(
            f"{world}: another run is writing this world, or serving it. Stop it, or let it end."
        ) from error
    session.commit()


def _tables_in(world: Schema, session: _Session) -> list[str]:
    query = (
        "SELECT relname::text FROM pg_class JOIN pg_namespace n ON n.oid = relnamespace "
        "WHERE nspname = %s"
    )
    return [name for (name,) in session.execute(query, [world.name])]


def _is_old(world: Schema, session: _Session) -> bool:
    if not (names := _tables_in(world, session)):
        raise InputError(f"{world}: no such world. `townsfolk run` makes one.")
    if VERSION_TABLE not in names:
        raise InputError(f"{world}: this is not a Townsfolk world.")
    # Named in full, since the search path passes in silence over a schema that is forbidden.
    version = session.value(f'SELECT version_num::int FROM "{world.name}".{VERSION_TABLE}')
    return versions.is_old(world, version or 0)


def _home_of_vectors(session: _Session) -> str | None:
    query = "SELECT extnamespace::regnamespace::text FROM pg_extension WHERE extname = 'vector'"
    home: str | None = session.value(query)
    return home


def _provide_vectors(world: Schema, session: _Session) -> None:
    try:
        if not _home_of_vectors(session):
            # Not in the world's schema, or dropping one world would take every other's vectors.
            session.execute("CREATE EXTENSION IF NOT EXISTS vector SCHEMA public")
        session.commit()
    except errors.UniqueViolation:
        session.rollback()  # Another new world has just added it.
    except psycopg.Error as error:
        if session.closed:
            raise
        raise InputError(
            f"{world}: this database lacks pgvector ({_said(error)}). Install it on the server, "
            "and have a superuser run CREATE EXTENSION vector."
        ) from error


def _upgrade(world: Schema, session: _Session, connection: Connection) -> None:
    try:
        _migrate(world, session, connection)
    except DBAPIError as error:
        if not isinstance(error.orig, _FORBIDDEN):
            raise
        raise InputError(
            f"{world}: this world has an older format, and this user may not change it. Have its "
            "owner open it once, as with `townsfolk stats`."
        ) from error


def _migrate(world: Schema, session: _Session, connection: Connection) -> None:
    with connection.begin():
        path = ", ".join(filter(None, (f'"{world.name}"', _home_of_vectors(session))))
        session.value("SELECT set_config('search_path', %s, true)", path)
        versions.migrate(connection, version_table=VERSION_TABLE, version_table_schema=world.name)
        session.execute(f'SET search_path = "{world.name}"')


def renumber(connection: Connection) -> None:
    """Ids go on from the last row, as in SQLite. A copy or a crash leaves sequences elsewhere."""
    restarts = (
        func.setval(
            func.pg_get_serial_sequence(f'"{table.name}"', column.name),
            select(func.coalesce(func.max(column), 0) + 1).scalar_subquery(),
            False,
        )
        for table in tables.metadata.sorted_tables
        if (column := table.autoincrement_column) is not None
    )
    connection.execute(select(*restarts))
    connection.commit()
