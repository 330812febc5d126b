"""What happened, as typed rows in the order that they were written."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import datetime
from typing import Any, NamedTuple, TypeVar

from sqlalchemy import ColumnElement, Connection, Select, Table, bindparam, func, select

from townsfolk.mind.memory import Memory
from townsfolk.store import streams, tables
from townsfolk.world.places import Tile

_Row = TypeVar("_Row", bound=NamedTuple)
_EVENTS, _SAID, _ACTIONS = tables.events, tables.utterances, tables.actions


class Event(NamedTuple):
    id: int
    time: datetime
    kind: str
    fields: dict[str, Any]
    step: int


class Utterance(NamedTuple):
    id: int
    time: datetime
    conversation: int
    speaker: str
    listeners: list[str]
    place: str
    text: str
    act: str


class Act(NamedTuple):
    """An action as it was begun. It ends where the same resident's next begins."""

    id: int
    step: int
    resident: str
    time: datetime
    until: datetime
    manner: str
    activity: str
    place: str
    spot: str
    because: int | None
    partner: str | None
    path: list[Tile]


class Retrieval(NamedTuple):
    time: datetime
    memories: list[int]


def last_id(connection: Connection, table: str) -> int:
    return connection.scalar(select(func.max(tables.metadata.tables[table].c.id))) or 0


def events(connection: Connection, *kinds: str, after: int = 0) -> list[Event]:
    """Of these kinds, or else of all, since the event numbered `after`."""
    wanted = [_EVENTS.c.kind.in_(kinds)] if kinds else []
    return [*_read(connection, Event, _EVENTS, _EVENTS.c.id > after, *wanted)]


def last_event(connection: Connection, kind: str) -> Event | None:
    last = select(func.max(_EVENTS.c.id)).filter_by(kind=kind).scalar_subquery()
    return next(_read(connection, Event, _EVENTS, _EVENTS.c.id == last), None)


def conversation(connection: Connection, number: int | None) -> list[Utterance]:
    said = _SAID.c.conversation == number
    return [] if number is None else [*_read(connection, Utterance, _SAID, said)]


def conversations_during(connection: Connection, start: datetime, end: datetime) -> list[Utterance]:
    """Whole, even where one runs past either end."""
    talks = select(_SAID.c.conversation).where(_SAID.c.time.between(start, end))
    return [*_read(connection, Utterance, _SAID, _SAID.c.conversation.in_(talks))]


def openings(connection: Connection, after: int = 0, most: int | None = None) -> list[Utterance]:
    """The first line of each conversation, since the utterance numbered `after`."""
    earlier = _SAID.alias().c
    before = select(earlier.id).filter_by(conversation=_SAID.c.conversation)
    first = ~before.where(earlier.id < _SAID.c.id).exists()
    query = _select(Utterance, _SAID).where(_SAID.c.id > after, first).order_by("id").limit(most)
    return [*map(Utterance._make, connection.execute(query))]


def speakers(connection: Connection, after: int) -> dict[int, list[str]]:
    """By conversation, those who have spoken since the utterance numbered `after`."""
    pairs = select(*_SAID.c["conversation", "speaker"]).where(_SAID.c.id > after)
    query = pairs.group_by("conversation", "speaker").order_by(func.min(_SAID.c.id))
    found: dict[int, list[str]] = {}
    for number, speaker in connection.execute(query):
        found.setdefault(number, []).append(speaker)
    return found


def actions(
    connection: Connection,
    start: datetime = datetime.min,
    end: datetime = datetime.max,
    **only: str | int | None,
) -> Iterator[Act]:
    """Those begun from `start` and before `end`. `only` narrows them to a `resident` or `step`."""
    equal = (_ACTIONS.c[name] == value for name, value in only.items())
    return _read(connection, Act, _ACTIONS, _ACTIONS.c.time >= start, _ACTIONS.c.time < end, *equal)


def last_actions(connection: Connection, resident: str, before: datetime, count: int) -> list[Act]:
    """The latest first."""
    rows = connection.execute(_LAST_ACTIONS, {"name": resident, "before": before, "count": count})
    return [*map(Act._make, rows)]


def memories(connection: Connection, after_step: int = -1, **only: str | int) -> Iterator[Memory]:
    """Even those that have been folded into summaries. `only` narrows them to a `resident`."""
    log = tables.memories.c
    query = streams.MEMORIES.filter_by(**only).where(log.step > after_step, log.resident != "")
    return map(streams.memory_in, connection.execute(query.order_by("id")))


def memory(connection: Connection, id: int) -> Memory:
    """It may be a piece of lore, which is nobody's."""
    return streams.memory_in(connection.execute(streams.MEMORIES.filter_by(id=id)).one())


def retrievals(connection: Connection, resident: str, after_step: int) -> list[Retrieval]:
    log = tables.retrievals
    return [*_read(connection, Retrieval, log, log.c.resident == resident, log.c.step > after_step)]


def _select(kind: type[_Row], table: Table) -> Select[Any]:
    return select(*table.c[kind._fields])


def _read(
    connection: Connection, kind: type[_Row], table: Table, *conditions: ColumnElement[bool]
) -> Iterator[_Row]:
    query = _select(kind, table).where(*conditions).order_by(table.c.id)
    return map(kind._make, connection.execute(query))


# By way of the step, so that each half has an index to go by.
_STEP_BEFORE = select(_ACTIONS.c.step).where(_ACTIONS.c.time < bindparam("before"))
_STEP_BEFORE = _STEP_BEFORE.order_by(_ACTIONS.c.time.desc(), _ACTIONS.c.id.desc()).limit(1)
_LAST_ACTIONS = (
    _select(Act, _ACTIONS)
    .filter_by(resident=bindparam("name"))
    .where(_ACTIONS.c.step <= _STEP_BEFORE.scalar_subquery())
    .order_by(_ACTIONS.c.step.desc(), _ACTIONS.c.id.desc())
    .limit(bindparam("count"))
)
