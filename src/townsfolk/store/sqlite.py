"""Making, opening and locking the SQLite file that holds a world."""

from __future__ import annotations

import atexit
import json
import os
import re
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import cache, partial
from pathlib import Path
from typing import Any

from filelock import BaseFileLock, FileLock, Timeout
from sqlalchemy import URL, Connection, Engine, NullPool, create_engine, event
from sqlalchemy.exc import DBAPIError

from townsfolk.errors import InputError, StoppedError, TownsfolkError
from townsfolk.store import versions, wal

_APPLICATION_ID = int.from_bytes(b"TWNF")
_CACHE_KB = 64_000
exists = Path.exists


@contextmanager
def creating(path: Path) -> Iterator[Connection]:
    draft = path.with_name(f"{path.name}.new")
    with _sole_writer(path), explained(path):
        if path.exists():
            raise InputError(f"{path}: this file exists, and a world never overwrites one.")
        try:
            draft.unlink(missing_ok=True)
            with _connect(draft) as connection:
                _wait_for_the_disk(connection)
                _pragma(connection, "journal_mode = MEMORY")
                make_empty(connection)
                yield connection
                connection.commit()
            # A log left by a killed run of a deleted world would be replayed into this one.
            _delete_logs(path)
            draft.replace(path)
            _sync_folder(path.parent)
        finally:
            draft.unlink(missing_ok=True)


def make_empty(connection: Connection) -> None:
    _pragma(connection, f"application_id = {_APPLICATION_ID}")
    _migrate(connection)


@contextmanager
def writing(path: Path) -> Iterator[Connection]:
    _check_header(path)
    with _sole_writer(path), explained(path), _connect(path) as connection:
        _wait_for_the_disk(connection)
        if _is_old(path, connection):
            _upgrade(connection)
        # The log lets others read during a run, and makes each commit cheap and atomic. Only this
        # connection moves it into the file: with two at work, SQLite up to 3.51.2 can lose data.
        _pragma(connection, "journal_mode = WAL")
        try:
            yield connection
        finally:
            # Back to a single file that can be copied, unless someone is still reading it.
            with suppress(sqlite3.Error, DBAPIError):
                connection.rollback()
                _pragma(connection, "busy_timeout = 0")
                _pragma(connection, "journal_mode = DELETE")


@contextmanager
def unsynced(writer: Connection) -> Iterator[None]:
    """The log is in order, so the next commit that waits for the disk takes these along."""
    _pragma(writer, "synchronous = NORMAL")
    try:
        yield
    finally:
        writer.rollback()
        _pragma(writer, "synchronous = FULL")


def enlarge_cache(writer: Connection) -> None:
    _pragma(writer, f"cache_size = -{_CACHE_KB}")


@contextmanager
def reading(path: Path) -> Iterator[Connection]:
    _check_header(path)
    with explained(path):
        with _connect(path) as connection:
            if not _is_old(path, connection):
                yield connection
                return
        with _connect(_brought_up_to_date(path)) as connection:
            yield connection


def _brought_up_to_date(path: Path) -> Path:
    """The world itself or, if it is read-only or someone else is writing it, a copy."""
    try:
        with writing(path):
            return path
    except InputError:
        files = [path, *filter(Path.exists, [wal.log_of(path)])]
        return _upgraded_copy(path.resolve(), *(file.stat().st_mtime_ns for file in files))


@cache
def _upgraded_copy(path: Path, *_modified: int) -> Path:
    folder = tempfile.mkdtemp(prefix="townsfolk-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    copy = Path(folder, path.name)
    with _connect(path) as source, _connect(copy) as connection:
        copy_pages(source, connection)
        if _is_old(path, connection):
            _migrate(connection)
    return copy


def copy_pages(source: Connection, target: Connection) -> None:
    """All of them, in one transaction of the target's."""
    source.rollback()
    _driver(source).backup(_driver(target))


@contextmanager
def scratch() -> Iterator[Connection]:
    """A database with no name, of which not even a kill leaves anything behind."""
    with _engine(creator=partial(sqlite3.connect, "", isolation_level=None)).connect() as nameless:
        yield nameless


@contextmanager
def draft_of(path: Path, *, only_looking: bool = False) -> Iterator[Connection]:
    """A world in today's format, with no change to its file. Only an old one is copied to look."""
    _check_header(path)
    with explained(path), _connect(path) as source:
        if not (old := _is_old(path, source)) and only_looking:
            yield source
            return
        with scratch() as draft:
            copy_pages(source, draft)
            if (fault := _pragma(draft, "quick_check(1)")) != "ok":
                raise InputError(f"{path}: this file is damaged ({' '.join(str(fault).split())}).")
            if old:
                _migrate(draft)
            yield draft


def write_copy(source: Connection, path: Path) -> None:
    """It takes the place of any world there, but only once it is whole and on the disk."""
    draft = path.with_name(f".{path.name}.partial")
    with _replaceable(path), explained(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.unlink(missing_ok=True)
            _delete_logs(draft)
            with _connect(draft) as copy:
                _wait_for_the_disk(copy)
                _pragma(copy, "journal_mode = MEMORY")
                copy_pages(source, copy)
                # The pages of a world that is being written say that it has a log.
                _pragma(copy, "journal_mode = DELETE")
            draft.replace(path)
            _sync_folder(path.parent)
        finally:
            draft.unlink(missing_ok=True)


def delete_copy(path: Path) -> None:
    with _replaceable(path):
        path.unlink()


@contextmanager
def _replaceable(path: Path) -> Iterator[None]:
    try:
        if path.exists() and not is_world(path):
            raise InputError(f"{path}: this is not a Townsfolk world, so it is left as it is.")
        if path.exists() and wal.log_of(path).exists():
            # It is being served, which this refuses, or was killed, and takes in its log.
            with writing(path):
                pass
        _delete_logs(path)
        yield
    except OSError as error:
        raise InputError(f"{path}: cannot write here ({error.strerror}).") from error


def _delete_logs(path: Path) -> None:
    for leftover in ("-wal", "-shm", "-journal"):
        Path(f"{path}{leftover}").unlink(missing_ok=True)


def is_world(path: Path) -> bool:
    path.stat()
    # Through SQLite, since closing a file opened any other way drops this process's locks on it.
    # Opened as immutable, a foreign file is neither locked nor repaired.
    address = path.resolve().as_uri()
    # A Windows share or mapped drive gives file://HOST/, and SQLite takes a host only in the path.
    address = re.sub(r"^file://(?!/)", "file:////", address)
    try:
        with closing(sqlite3.connect(f"{address}?immutable=1", uri=True)) as database:
            return bool(database.execute("PRAGMA application_id").fetchone()[0] == _APPLICATION_ID)
    except sqlite3.DatabaseError as error:
        # It is damaged, or was caught in the middle of a write. Opening it properly tells which.
        return error.sqlite_errorname == "SQLITE_CORRUPT"


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (DBAPIError, sqlite3.Error) as error:
        cause = error.orig if isinstance(error, DBAPIError) else error
        raise _explain(path, cause) from error


def _explain(path: Path, cause: BaseException | None) -> TownsfolkError:
    code = getattr(cause, "sqlite_errorname", "")
    if code.startswith(("SQLITE_FULL", "SQLITE_IOERR")):
        return StoppedError(
            f"{path}: could not write ({cause}); the disk is probably full. What was saved is "
            "whole. Free some space and run the same command again."
        )
    if code.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN")):
        return InputError(f"{path}: cannot write here ({cause}). Check the permissions.")
    if code.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
        return InputError(f"{path}: another program is holding this world. Close it and try again.")
    return InputError(
        f"{path}: this world is damaged ({cause}). To restore a backup, first delete "
        f"{wal.log_of(path).name} if it is there: the log of another copy does damage like this."
    )


def has_writer(path: Path) -> bool:
    try:
        with _lock_of(path).acquire(blocking=False):
            return False
    except OSError as error:
        return isinstance(error, Timeout)


def _lock_of(path: Path) -> BaseFileLock:
    """The system releases it when its holder dies, so a killed run leaves no stale one."""
    return FileLock(path.resolve().with_name(f".{path.resolve().name}.lock"))


@contextmanager
def _sole_writer(path: Path) -> Iterator[None]:
    if not path.parent.is_dir():
        raise InputError(f"{path}: the folder {path.parent} does not exist.")
    lock = _lock_of(path)
    try:
        # `has_writer` may be holding it for an instant.
        lock.acquire(timeout=0.15)
    except Timeout as error:
        raise InputError(
            f"{path}: another run is writing this world, or serving it. Stop it, or let it end."
        ) from error
    except OSError as error:
        raise InputError(f"{path}: cannot write here ({error.strerror}).") from error
    try:
        yield
    finally:
        lock.release()


def _check_header(path: Path) -> None:
    try:
        ours = is_world(path)
    except FileNotFoundError as error:
        raise InputError(f"{path}: no such world. `townsfolk run` makes one.") from error
    except OSError as error:
        raise InputError(f"{path}: cannot open this as a world ({error.strerror}).") from error
    if not ours:
        hint = " `townsfolk run` with `--for 0m` makes one of a scenario or a table."
        raise InputError(f"{path}: this is not a Townsfolk world.{hint}")
    if wal.is_stale(path):
        raise InputError(
            f"{wal.log_of(path)} was left by a run of another copy of this world, and would damage "
            f"{path}. If you have restored a backup, delete that log and open the world again."
        )


@contextmanager
def _connect(path: Path) -> Iterator[Connection]:
    engine = _engine(str(path.absolute()), connect_args={"isolation_level": None, "timeout": 10})
    with wal.in_use(path), engine.connect() as connection:
        yield connection


def _engine(database: str | None = None, **options: Any) -> Engine:
    engine = create_engine(
        URL.create("sqlite", database=database),
        poolclass=NullPool,
        json_serializer=json.JSONEncoder(separators=(",", ":")).encode,
        **options,
    )
    # Left to itself, the driver runs reads and schema changes outside any transaction.
    event.listen(engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN"))
    return engine


def _driver(connection: Connection) -> sqlite3.Connection:
    driver = connection.connection.driver_connection
    assert isinstance(driver, sqlite3.Connection)
    return driver


def _pragma(connection: Connection, setting: str) -> int | str | None:
    rows = _driver(connection).execute(f"PRAGMA {setting}").fetchall()
    return next((row[0] for row in rows), None)


def _wait_for_the_disk(connection: Connection) -> None:
    _pragma(connection, "synchronous = FULL")
    # On macOS, a plain fsync leaves the data in the drive's cache.
    _pragma(connection, "fullfsync = ON")


def _sync_folder(folder: Path) -> None:
    """So that a new name survives a power cut. Windows and some file systems have no such call."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _is_old(path: Path, connection: Connection) -> bool:
    return versions.is_old(path, int(_pragma(connection, "user_version") or 0))


def _upgrade(connection: Connection) -> None:
    _migrate(connection)
    # This only gives room back. Where there is none to do it in, the world is as good without.
    with suppress(sqlite3.OperationalError):
        _driver(connection).execute("VACUUM")


def _migrate(connection: Connection) -> None:
    """In one transaction, so a kill leaves the world as it was."""
    with connection.begin():
        versions.migrate(connection)
        _pragma(connection, f"user_version = {versions.FORMAT_VERSION}")
