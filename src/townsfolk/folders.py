"""Writing where a user says, without costing them what was there."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from townsfolk.errors import InputError

# Finder and Explorer leave these, unseen, in a folder that looks empty.
_UNSEEN = (".DS_Store", "desktop.ini", "Thumbs.db")


def looks_empty(folder: Path, *, apart_from: tuple[str, ...] = ()) -> bool:
    return all(path.name in _UNSEEN + apart_from for path in folder.iterdir())


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """Wholly or not at all. A device is just written."""
    device = path.exists() and not path.is_file()
    draft = path.with_name(f".{path.name}.partial")
    try:
        with (path if device else draft).open("wb") as stream:
            yield stream
        if not device:
            draft.replace(path)
    except OSError as error:
        raise InputError(f"{path}: cannot write this file ({error.strerror}).") from error
    finally:
        if not device:
            draft.unlink(missing_ok=True)


def replace_file(path: Path, content: bytes) -> None:
    with replacing(path) as stream:
        stream.write(content)
