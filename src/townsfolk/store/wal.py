"""Telling whether the log beside a SQLite file is that file's own."""

from __future__ import annotations

import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

_OPEN: Counter[Path] = Counter()
_COUNTING = threading.RLock()


def log_of(path: Path) -> Path:
    return Path(f"{path.resolve() if path.is_symlink() else path}-wal")


@contextmanager
def in_use(path: Path) -> Iterator[None]:
    """Every connection is made within this, so that `is_stale` keeps its hands off the file."""
    with _COUNTING:
        _OPEN[file := path.resolve()] += 1
    try:
        yield
    finally:
        with _COUNTING:
            _OPEN[file] -= 1


def is_stale(path: Path) -> bool:
    """A world at rest says that it has no log. SQLite would copy one into it all the same."""
    with _COUNTING:
        # Closing the file would drop the locks of a connection, which was checked when it opened.
        if _OPEN[path.resolve()] or not _has_log(path):
            return False
        # Twice, since a run may have ended just now, and another begun.
        return _is_at_rest(path) and _has_log(path) and _is_at_rest(path)


def _has_log(path: Path) -> bool:
    try:
        return log_of(path).stat().st_size > 0
    except OSError:
        return False


def _is_at_rest(path: Path) -> bool:
    """By the two bytes of its header that SQLite sets to 2 while it keeps a log."""
    with path.open("rb") as file:
        return file.read(20)[18:] == b"\1\1"
