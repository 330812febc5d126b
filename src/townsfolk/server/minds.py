"""One resident's mind, as the page inspects it."""

from __future__ import annotations

from datetime import datetime

from townsfolk.store import history, past
from townsfolk.store.file import Connection
from townsfolk.store.records import Record, pick
from townsfolk.world.clock import DAY

_SHOWN = ("summary", "new_goals", "plan", "revisions", "calendar", "topics")
_MEMORY = "id time kind source text importance evidence teller conversation".split()


def stream(connection: Connection, resident: str, after: int = -1) -> Record:
    """Its memories and retrievals since step `after`: enough to score them at any moment."""
    memories = history.memories(connection, after, resident=resident)
    return {
        "step": past.header(connection).step,
        "memories": [pick(memory, *_MEMORY) for memory in memories],
        "retrievals": [one._asdict() for one in history.retrievals(connection, resident, after)],
    }


def day(connection: Connection, resident: str, start: datetime, number: int) -> list[Record]:
    """Each value that its plan, calendar and the like had in the town's `number`th 24 hours."""
    begins = start + number * DAY
    values = past.changes(connection, resident, _SHOWN, begins, begins + DAY)
    return [{"time": time, "part": part, "value": value} for time, part, value in values]
