"""A game's saves: each is one file in one folder, and is a whole world that can be served."""

from __future__ import annotations

import re
from contextlib import AbstractContextManager, suppress
from datetime import UTC, datetime
from pathlib import Path

from townsfolk.engine.attention import MODE
from townsfolk.errors import InputError
from townsfolk.game.feed import GAME, Feed
from townsfolk.game.game import Game
from townsfolk.store import file, past, players, snapshots, sqlite
from townsfolk.store.address import Address
from townsfolk.store.file import Connection
from townsfolk.store.journal import Journal
from townsfolk.store.records import Record

LONGEST_NAME = 50
NAME = r"\w(?:[\w .-]*\w)?"
_DEVICE = re.compile(r"(?i)(?:con|prn|aux|nul|com\w|lpt\w) *(?:\..*)?")
"""Windows takes a file of such a name for a device, in any folder."""


class NoSuchSaveError(InputError):
    pass


def checked_name(name: str) -> str:
    if len(name) > LONGEST_NAME or not re.fullmatch(NAME, name):
        raise ValueError(
            f"a save's name has 1 to {LONGEST_NAME} letters, digits or _, which may have spaces, "
            "dots or hyphens between them"
        )
    if _DEVICE.fullmatch(name):
        raise ValueError("Windows allows no file of this name")
    return name


class Saves:
    def __init__(self, world: Address, folder: Path | None) -> None:
        self._world = world
        self.folder = (folder or snapshots.folder_of(world)).expanduser().absolute()
        if self.folder.is_file():
            raise InputError(f"{self.folder}: this is a file, and saves need a folder.")

    def listed(self) -> list[Record]:
        """The latest first. A file that cannot be loaded is left out."""
        found = []
        for path in snapshots.saves_in(self.folder):
            with suppress(ValueError, InputError):
                found.append(_about(self.path_of(path.stem), snapshots.time_of(path)))
        return sorted(found, key=lambda save: save["saved"], reverse=True)

    def write(self, name: str, game: Game, mode: Record) -> Record:
        """`mode` is how the clock was running."""
        path = self.path_of(name)
        with file.explained(path), snapshots.draft_from(game.sim.journal.connection) as draft:
            journal = _next_step(draft)
            journal.event(MODE, **mode | {"paused": False, "catch_up": False})
            journal.commit()
            sqlite.write_copy(draft, path)
        return _about(path, journal.now)

    def draft_of(self, name: str) -> AbstractContextManager[Connection]:
        """A passing copy, which has been checked. The save itself is never changed."""
        return sqlite.draft_of(self._found(name))

    def delete(self, name: str) -> None:
        sqlite.delete_copy(self._found(name))

    def _found(self, name: str) -> Path:
        if not (path := self.path_of(name)).is_file():
            raise NoSuchSaveError(f"There is no save called '{name}' in {self.folder}.")
        return path

    def path_of(self, name: str) -> Path:
        path = self.folder / f"{checked_name(name)}{snapshots.ENDING}"
        if isinstance(self._world, Path) and path.is_file() and path.samefile(self._world):
            raise InputError(f"{path} is the world that is being served. Use another name.")
        return path


def carry_over(game: Game, draft: Connection, name: str, mode: Record) -> dict[str, list[str]]:
    """Give a save what must outlast a load, since callers still hold it: tokens, cursors, keys.

    Returns the digests of the tokens of each player who joined after the save was made.
    """
    world, journal = game.sim.journal.connection, _next_step(draft)
    journal.event(MODE, **mode)
    known, kept = set(players.names(draft)), players.tokens(draft)
    later: dict[str, list[str]] = {}
    for digest, player in players.tokens(world).items():
        if digest and player not in known:
            later.setdefault(player, []).append(digest)
        elif digest and digest not in kept:
            journal.add("tokens", player=player, digest=digest)
    for key, digest, answer in players.receipts_with(world, GAME, "save"):
        if not players.receipt(draft, GAME, key):
            journal.add("receipts", sender=GAME, key=key, digest=digest, answer=answer)
    # A save can have come further than this world, and its old events are no news.
    players.cut_feed(draft, game.feed.cursor)
    feed = Feed(journal)
    feed.cursor = game.feed.cursor
    for audience in (GAME, *sorted(known), *later):
        feed.post(audience, "loaded", name=name)
    journal.commit()
    return later


def _next_step(draft: Connection) -> Journal:
    header = past.header(draft)
    return Journal(draft, header.step + 1, header.time)


def _about(path: Path, time: datetime) -> Record:
    status = path.stat()
    return {
        "name": path.stem,
        "time": time.isoformat(),
        "saved": datetime.fromtimestamp(status.st_mtime, UTC).isoformat(timespec="milliseconds"),
        "file": str(path),
        "bytes": status.st_size,
    }
