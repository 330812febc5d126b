"""The town's history in pieces, so that a page loads only what it is showing."""

from __future__ import annotations

from bisect import bisect_left
from datetime import datetime

from sqlalchemy import Connection, bindparam, func, select

from townsfolk.store import past, records, tables
from townsfolk.store.records import Record
from townsfolk.world.clock import HOUR

STRETCH = 3 * HOUR
_ACTION = tuple("id resident time until manner activity spot partner path".split())
# These say nothing that the map, the bill or another event does not.
_UNREMARKABLE = ("refusal", "fallback", "intervention")


def stretch(connection: Connection, start: datetime, number: int) -> Record:
    """Everything needed to draw any moment of the town's `number`th three hours."""
    begins = start + number * STRETCH
    actions, said, events = tables.actions, tables.utterances, tables.events
    before, last = (_last_action(connection, moment) for moment in (begins, begins + STRETCH))
    step_before = select(actions.c.step).where(actions.c.id == before).scalar_subquery()
    under_way = select(func.max(actions.c.id)).where(actions.c.step <= step_before)
    carried = actions.c.id.in_(under_way.group_by("resident"))
    acted = select(*actions.c[_ACTION]).order_by(actions.c.id)
    talks = select(said.c.conversation).where(said.c.time.between(begins, begins + STRETCH))
    spoken = select(*said.c["conversation", "time", "speaker", "listeners", "text"])
    changed = select(events.c.time, events.c.fields).where(
        events.c.kind == "object_state", events.c.time < begins + STRETCH
    )
    return {
        "actions": [
            row._asdict()
            for which in (carried, actions.c.id.between(before + 1, last))
            for row in connection.execute(acted.where(which))
        ],
        "lines": [
            row._asdict()
            for row in connection.execute(
                spoken.where(said.c.conversation.in_(talks)).order_by(said.c.time, said.c.id)
            )
        ],
        "changes": [
            {"time": time, "object": fields["object"], "state": fields["state"]}
            for time, fields in connection.execute(changed.order_by(events.c.id))
        ],
    }


def chronicle(connection: Connection, after: int = 0) -> list[Record]:
    """The events since the one whose id is `after`."""
    events = tables.events
    query = select(events).where(events.c.id > after, events.c.kind.not_in(_UNREMARKABLE))
    return [
        row.fields | {"id": row.id, "time": row.time, "kind": row.kind}
        for row in connection.execute(query.order_by(events.c.id))
    ]


def first_conversation(connection: Connection) -> datetime | None:
    said = tables.utterances
    moment: datetime | None = connection.scalar(select(said.c.time).order_by(said.c.id).limit(1))
    return moment


def bill(connection: Connection) -> Record:
    """As `stats`, but a model in a folder is not given with its path: a replay is for sharing."""
    stats = records.stats(connection)
    models = [name.replace("\\", "/").rstrip("/").rpartition("/")[2] for name in stats["models"]]
    return {name: stats[name] for name in stats.keys() - {"model", "embedder"}} | {"models": models}


def _last_action(connection: Connection, moment: datetime) -> int:
    """The id of the last action before `moment`. Ids run in order of time, which has no index."""
    begun = select(tables.actions.c.time).where(tables.actions.c.id == bindparam("id"))
    ids = range(1, past.last_id(connection, tables.actions) + 1)
    return bisect_left(ids, moment, key=lambda id: connection.execute(begun, {"id": id}).one().time)
