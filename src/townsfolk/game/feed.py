"""What each player, and the game itself, is told. It is saved with the step that it tells of."""

from __future__ import annotations

import asyncio
from collections import defaultdict
from contextlib import suppress

from townsfolk.store import history, players
from townsfolk.store.journal import Journal
from townsfolk.store.records import Record

GAME = ""
"""The audience, and the sender, that holds the game's key."""
MOST_AT_ONCE = 200


class Feed:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self.cursor = history.last_id(journal.connection, "feed")
        self.saved = self.cursor
        """The only cursor to hand out: a crash would give a later one to another event."""
        self._unannounced: set[str] = set()
        self._pressing = False
        self._bells: defaultdict[str, asyncio.Event] = defaultdict(asyncio.Event)

    @property
    def has_news(self) -> bool:
        return self._pressing or bool(self._unannounced - {GAME})

    def hurry(self) -> None:
        """The game's own events can usually wait for the next save, but not the last one."""
        self._pressing = True

    def post(self, audience: str, kind: str, /, **fields: object) -> None:
        self.cursor += 1
        self._journal.add("feed", id=self.cursor, audience=audience, kind=kind, fields=fields)
        self._unannounced.add(audience)

    def announce(self) -> None:
        """Once saved: nobody hears of anything that a crash could undo."""
        self.saved, self._pressing = self.cursor, False
        while self._unannounced:
            self.ring(self._unannounced.pop())

    def ring(self, audience: str) -> None:
        if bell := self._bells.pop(audience, None):
            bell.set()

    def ring_all(self) -> None:
        for audience in list(self._bells):
            self.ring(audience)

    def bell(self, audience: str) -> asyncio.Event:
        """Take it before reading, so that nothing can fall between reading and waiting."""
        return self._bells[audience]

    def read(self, audience: str, after: int) -> list[Record]:
        rows = players.feed(self._journal.connection, audience, after, MOST_AT_ONCE)
        return [
            {"cursor": row.id, "time": row.time, "kind": row.kind, **row.fields} for row in rows
        ]


async def rung(bell: asyncio.Event, seconds: float) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await bell.wait()
