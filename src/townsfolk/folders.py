"""Whether a folder that a user names is free to write into."""

from __future__ import annotations

from pathlib import Path

# Finder and Explorer leave these, unseen, in a folder that looks empty.
_UNSEEN = (".DS_Store", "desktop.ini", "Thumbs.db")


def looks_empty(folder: Path, *, apart_from: tuple[str, ...] = ()) -> bool:
    return all(path.name in _UNSEEN + apart_from for path in folder.iterdir())
