"""Making, opening and locking the SQLite file that holds a world."""

from __future__ import annotations

import atexit
import json
import re
import shutil
import sqlite3
import tempfile
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import cache
from pathlib import Path

from filelock import FileLock, Timeout
from sqlalchemy import URL, Connection, NullPool, create_engine, event
from sqlalchemy.exc import DBAPIError

from townsfolk.errors import InputError, StoppedError, TownsfolkError
from townsfolk.store import versions

_APPLICATION_ID = int.from_bytes(b"TWNF")
_CHECKPOINT_SECONDS, _LONGEST_LOG_PAGES, _CACHE_KB = 1, 25_000, 64_000


@contextmanager
def creating(path: Path) -> Iterator[Connection]:
    draft = path.with_name(f"{path.name}.new")
    with _sole_writer(path), explained(path):
        if path.exists():
            raise InputError(f"{path}: this file exists, and a world never overwrites one.")
        try:
            draft.unlink(missing_ok=True)
            with _connect(draft) as connection:
                _pragma(connection, "journal_mode = MEMORY")
                _pragma(connection, f"application_id = {_APPLICATION_ID}")
                _migrate(connection)
                yield connection
                connection.commit()
            # A log left by a killed run of a deleted world would be replayed into this one.
            for leftover in ("-wal", "-shm", "-journal"):
                Path(f"{path}{leftover}").unlink(missing_ok=True)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


@contextmanager
def writing(path: Path) -> Iterator[Connection]:
    _check_header(path)
    with _sole_writer(path), explained(path), _connect(path) as connection:
        if _is_old(path, connection):
            _upgrade(connection)
        # The log lets others read during a run, and makes each commit cheap and atomic.
        _pragma(connection, "journal_mode = WAL")
        _pragma(connection, "synchronous = NORMAL")
        try:
            yield connection
        finally:
            # Back to a single file that can be copied, unless someone is still reading it.
            with suppress(sqlite3.Error, DBAPIError):
                connection.rollback()
                _pragma(connection, "busy_timeout = 0")
                _pragma(connection, "journal_mode = DELETE")


@contextmanager
def prompt_commits(path: Path, writer: Connection) -> Iterator[None]:
    """A thread moves the log into the file, so that no commit waits for the disk to do so."""
    done = threading.Event()

    def checkpoint() -> None:
        # If it fails or falls behind, the writer does the work, and reports what is wrong.
        with suppress(sqlite3.Error, DBAPIError), _connect(path) as connection:
            while not done.wait(_CHECKPOINT_SECONDS):
                # The log starts afresh only if it is all moved. The second pass is the short one.
                for _ in range(2):
                    _pragma(connection, "wal_checkpoint(PASSIVE)")

    _pragma(writer, f"wal_autocheckpoint = {_LONGEST_LOG_PAGES}")
    _pragma(writer, f"cache_size = -{_CACHE_KB}")
    (thread := threading.Thread(target=checkpoint, daemon=True)).start()
    try:
        yield
    finally:
        done.set()
        thread.join()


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
        files = [path, *filter(Path.exists, [Path(f"{path}-wal")])]
        return _upgraded_copy(path.resolve(), *(file.stat().st_mtime_ns for file in files))


@cache
def _upgraded_copy(path: Path, *_modified: int) -> Path:
    folder = tempfile.mkdtemp(prefix="townsfolk-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    copy = Path(folder, path.name)
    with _connect(path) as source, _connect(copy) as connection:
        _driver(source).backup(_driver(connection))
        if _is_old(path, connection):
            _migrate(connection)
    return copy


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
    return InputError(f"{path}: this world is damaged ({cause}).")


@contextmanager
def _sole_writer(path: Path) -> Iterator[None]:
    if not path.parent.is_dir():
        raise InputError(f"{path}: the folder {path.parent} does not exist.")
    # The system releases this lock when its holder dies, so a killed run leaves no stale one.
    lock = FileLock(path.resolve().with_name(f".{path.resolve().name}.lock"), timeout=0)
    try:
        lock.acquire()
    except Timeout as error:
        raise InputError(
            f"{path}: another run is writing this world. Let it end, or stop it."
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


def _connect(path: Path) -> Connection:
    engine = create_engine(
        URL.create("sqlite", database=str(path.absolute())),
        poolclass=NullPool,
        connect_args={"isolation_level": None, "timeout": 10},
        json_serializer=json.JSONEncoder(separators=(",", ":")).encode,
    )
    # Left to itself, the driver runs reads and schema changes outside any transaction.
    event.listen(engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN"))
    return engine.connect()


def _driver(connection: Connection) -> sqlite3.Connection:
    driver = connection.connection.driver_connection
    assert isinstance(driver, sqlite3.Connection)
    return driver


def _pragma(connection: Connection, setting: str) -> int | str | None:
    rows = _driver(connection).execute(f"PRAGMA {setting}").fetchall()
    return next((row[0] for row in rows), None)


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
