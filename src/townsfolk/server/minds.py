"""One resident's mind, as the page inspects it."""

from __future__ import annotations

import json
from datetime import datetime

from sqlalchemy import Connection, func, or_, select

from townsfolk.store import tables
from townsfolk.store.records import Record
from townsfolk.world.clock import DAY

_SHOWN = ("summary", "new_goals", "plan", "revisions", "calendar", "topics")
_MEMORY = tuple("id time kind source text importance evidence teller conversation".split())


def stream(connection: Connection, resident: str, after: int = -1) -> Record:
    """Its memories and retrievals since step `after`: enough to score them at any moment."""
    memories, retrievals = tables.memories, tables.retrievals
    found: Record = {"step": connection.scalar(select(tables.world.c.step))}
    for table, columns in ((memories, _MEMORY), (retrievals, ("time", "memories"))):
        query = select(*table.c[columns]).where(table.c.resident == resident, table.c.step > after)
        found[table.name] = [r._asdict() for r in connection.execute(query.order_by(table.c.id))]
    return found


def day(connection: Connection, resident: str, start: datetime, number: int) -> list[Record]:
    """Each value that its plan, calendar and the like had in the town's `number`th 24 hours."""
    begins, states = start + number * DAY, tables.states
    theirs = states.c.subject == resident, states.c.part.in_(_SHOWN)
    held = select(func.max(states.c.id)).where(*theirs, states.c.time < begins).group_by("part")
    query = select(states.c.time, states.c.part, states.c.json).where(
        *theirs, states.c.time < begins + DAY, or_(states.c.time >= begins, states.c.id.in_(held))
    )
    return [
        {"time": time, "part": part, "value": json.loads(value)}
        for time, part, value in connection.execute(query.order_by(states.c.id))
    ]
