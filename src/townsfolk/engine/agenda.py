"""What is due, in the one order that history follows."""

from __future__ import annotations

import heapq
from collections import Counter
from dataclasses import dataclass, field, replace
from datetime import datetime

from sqlalchemy import Connection

from townsfolk.store import past, tables
from townsfolk.store.journal import Journal

CHANGE, ACT = "change", "act"
"""A scheduled change to a thing, and the end of an action."""
CHORES, BEAT, PROMISE, ELECTION = "chores", "beat", "promise", "election"
"""A society's rounds. Any other kind is a thought."""
# At one instant the world changes first, then thoughts land, and then residents act on them.
_PHASE = {CHANGE: 0, CHORES: 0, PROMISE: 0, ELECTION: 0, ACT: 2, BEAT: 3}


@dataclass(frozen=True)
class Due:
    time: datetime
    kind: str
    resident: str = ""
    subject: str = ""
    details: dict[str, str] = field(default_factory=dict)
    id: int = 0
    step: int = 0
    """The step after which a thought's snapshot was taken."""
    begun: datetime = datetime.min

    @property
    def is_thought(self) -> bool:
        return self.kind not in _PHASE


class Agenda:
    def __init__(self, connection: Connection, journal: Journal) -> None:
        self._journal = journal
        self._last_id = past.last_id(connection, tables.agenda)
        self._heap: list[tuple[datetime, int, str, int]] = []
        self.waiting: dict[int, Due] = {}
        self._aside: set[int] = set()
        self._kinds: Counter[str] = Counter()
        for row in past.agenda(connection, journal.step):
            what = row.kind, row.resident, row.subject, row.details
            self._hold(Due(row.due, *what, row.id, row.step, row.time))

    def add(self, due: Due) -> Due:
        self._last_id += 1
        due = replace(due, id=self._last_id, step=self._journal.step, begun=self._journal.now)
        what = {
            name: getattr(due, name) for name in ("id", "kind", "resident", "subject", "details")
        }
        self._journal.add(tables.agenda, due=due.time, **what)
        self._hold(due)
        return due

    def first(self) -> Due | None:
        while self._heap:
            if (id := self._heap[0][-1]) in self.waiting and id not in self._aside:
                return self.waiting[id]
            heapq.heappop(self._heap)
        return None

    def set_aside(self, due: Due) -> None:
        """It goes on waiting, but no longer comes first."""
        self._aside.add(due.id)

    def holds(self, kind: str) -> bool:
        return self._kinds[kind] > 0

    def remove(self, due: Due) -> None:
        del self.waiting[due.id]
        self._aside.discard(due.id)
        self._kinds[due.kind] -= 1
        self._journal.done(due.id)

    def _hold(self, due: Due) -> None:
        self.waiting[due.id] = due
        self._kinds[due.kind] += 1
        heapq.heappush(self._heap, (due.time, _PHASE.get(due.kind, 1), due.resident, due.id))
