"""What is due, in the one order that history follows."""

from __future__ import annotations

import heapq
from collections import Counter
from dataclasses import dataclass
from datetime import datetime

from pydantic import TypeAdapter
from pydantic_core import to_jsonable_python

from townsfolk.mind import details
from townsfolk.mind.details import NO_DETAILS, Details
from townsfolk.store import history, past
from townsfolk.store.journal import Journal

CHANGE, ACT = "change", "act"
"""A scheduled change to a thing, and the end of an action."""
OUTCOME = "outcome"
"""The time by which a game must say how one of its own actions went."""
MEETING = "meeting"
"""The next stage of one."""
REPEAT, BOARD = "repeat", "board"
"""An announcement that is made again, and the next look at a notice board or feed."""
CHORES, BEAT, PROMISE, ELECTION = "chores", "beat", "promise", "election"
"""A society's rounds. Any other kind is a thought."""
# At one instant the world changes first, then thoughts land, and then residents act on them.
_PHASE = {CHANGE: 0, OUTCOME: 0, CHORES: 0, PROMISE: 0, ELECTION: 0, MEETING: 0, ACT: 2, BEAT: 3}
_PHASE |= {REPEAT: 0, BOARD: 3}
_DETAILS: dict[str, type[Details]] = {
    CHANGE: details.Changed,
    "react": details.Noticed,
    "approach": details.InSight,
    "detail": details.PlanPart,
    "converse": details.Conversing,
    "overhear": details.Conversing,
    "weigh_talk": details.Conversing,
    "heed": details.Message,
    "read_post": details.Message,
    "appraise": details.Unpriced,
    "reckon": details.Errands,
    "deliberate": details.Matter,
    "vote": details.Matter,
    **dict.fromkeys((MEETING, "convene", "take_the_floor", "meeting_vote"), details.Sitting),
    OUTCOME: details.Attempted,
    REPEAT: details.Repeat,
    BOARD: details.Board,
    **dict.fromkeys(("glance", "weigh_post", "offer_post"), details.AtTheBoard),
    **dict.fromkeys(("play", "table_talk"), details.Move),
    "act_unasked": details.Cue,
    "reply": details.PlayerTurn,
    "mull": details.PlayerTurn,
    "keep_exchange": details.Exchange,
}
_READERS, _NONE = {kind: TypeAdapter(of) for kind, of in _DETAILS.items()}, TypeAdapter(Details)


@dataclass(frozen=True)
class Due:
    time: datetime
    kind: str
    resident: str = ""
    subject: str = ""
    details: Details = NO_DETAILS
    id: int = 0
    step: int = 0
    """The step after which a thought's snapshot was taken."""
    begun: datetime = datetime.min

    @property
    def is_thought(self) -> bool:
        return self.kind not in _PHASE


class Agenda:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._last_id = history.last_id(journal.connection, "agenda")
        self._heap: list[tuple[datetime, int, str, int]] = []
        self.waiting: dict[int, Due] = {}
        self._aside: set[int] = set()
        self._kinds: Counter[str] = Counter()
        for row in past.agenda(journal.connection, journal.step):
            given = _READERS.get(row.kind, _NONE).validate_python(row.details)
            what = row.kind, row.resident, row.subject, given
            self._hold(Due(row.due, *what, row.id, row.step, row.time))

    def add(self, due: Due) -> Due:
        self._last_id += 1
        when = self._last_id, self._journal.step, self._journal.now
        due = Due(due.time, due.kind, due.resident, due.subject, due.details, *when)
        what = {"id": due.id, "kind": due.kind, "resident": due.resident, "subject": due.subject}
        given = to_jsonable_python(vars(due.details))
        self._journal.add("agenda", due=due.time, details=given, **what)
        self._hold(due)
        return due

    def add_change(self, time: datetime, thing: str, state: str) -> Due:
        return self.add(Due(time, CHANGE, "", thing, details.Changed(thing, state)))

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
