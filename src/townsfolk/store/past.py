"""The state of a world after any step, read back from its history without running a mind."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Collection
from datetime import datetime
from functools import cache
from typing import Any, NamedTuple

from pydantic import BaseModel, TypeAdapter
from sqlalchemy import (
    CTE,
    Column,
    ColumnElement,
    Connection,
    Row,
    Select,
    Table,
    bindparam,
    func,
    literal,
    or_,
    select,
    true,
    union_all,
)

from townsfolk.mind.memory import Stream
from townsfolk.mind.state import Commons, Mind, MindState
from townsfolk.scenario.town import Scenario, uncollected
from townsfolk.store import streams, tables
from townsfolk.store.journal import MIND_PARTS, THING_STATE, TOWN
from townsfolk.world.doing import Doing
from townsfolk.world.world import Body

SCENARIO = TypeAdapter(Scenario)
_MIND_STATE = TypeAdapter(MindState)


class _Named(BaseModel):
    name: str


class Header(NamedTuple):
    seed: int
    model: str
    embedder: str
    start: datetime
    time: datetime
    step: int
    residents: int
    scoring: bool
    pursuits: list[str]


def header(connection: Connection) -> Header:
    return Header._make(connection.execute(select(*tables.world.c[Header._fields])).one())


def scenario(connection: Connection, step: int | None = None) -> Scenario:
    """With everyone and everything that had been added by `step`, or else by now."""
    states = tables.states
    changes = select(states.c.json).filter_by(subject="", part=TOWN).order_by(states.c.step.desc())
    changes = changes if step is None else changes.where(states.c.step <= step)
    latest = connection.scalar(changes.limit(1))
    return SCENARIO.validate_json(
        latest or connection.execute(select(tables.scenario)).scalar_one()
    )


def edition(connection: Connection) -> int:
    """The step at which people or places last came or went."""
    changed = select(func.max(tables.states.c.step)).filter_by(subject="", part=TOWN)
    return connection.scalar(changed) or 0


def name_of(connection: Connection) -> str:
    """Without building the scenario, which for a large town takes a second."""
    return _Named.model_validate_json(connection.execute(select(tables.scenario)).scalar_one()).name


def step_at(connection: Connection, moment: datetime) -> int:
    """The last step taken before `moment`."""
    logs = (tables.states, tables.actions, tables.retrievals, tables.agenda, tables.deeds)
    latest = (select(func.max(log.c.step)).where(log.c.time < moment) for log in logs)
    return max(connection.scalar(query) or 0 for query in latest)


def mind_state(connection: Connection, resident: str, step: int) -> MindState:
    return _MIND_STATE.validate_python(states(connection, MIND_PARTS, step, resident)[resident])


def thing_states(connection: Connection, step: int) -> dict[str, str]:
    things = states(connection, (THING_STATE,), step)
    return {path: parts[THING_STATE] for path, parts in things.items()}


def stream(connection: Connection, resident: str, step: int) -> Stream:
    return streams.streams(connection, step, resident=resident)[resident]


def mind(connection: Connection, commons: Commons, resident: str, step: int) -> Mind:
    state, memories = mind_state(connection, resident, step), stream(connection, resident, step)
    return Mind(commons.residents[resident], commons, state, memories)


def rewound(connection: Connection, later: Mind, step: int) -> Mind:
    """The same as `mind`, and sooner."""
    then = streams.rewound(connection, later.name, later.stream, step)
    return Mind(later.identity, later.commons, mind_state(connection, later.name, step), then)


@uncollected()
def minds(connection: Connection, commons: Commons, step: int) -> dict[str, Mind]:
    """Everyone's, in a few queries however large the town."""
    parts = states(connection, MIND_PARTS, step)
    theirs = streams.streams(connection, step)
    return {
        name: Mind(identity, commons, _MIND_STATE.validate_python(parts[name]), theirs[name])
        for name, identity in commons.residents.items()
    }


def bodies(connection: Connection, town: Scenario, step: int) -> dict[str, Body]:
    actions = tables.actions
    everyone = _distinct(actions.c.resident)
    latest = _last_id(actions, actions.c.resident == everyone.c.value).select_from(everyone)
    found = {resident.name: Body(resident.bed) for resident in town.residents}
    for row in connection.execute(select(actions).where(actions.c.id.in_(latest)), {"step": step}):
        action = Doing(
            *(row.manner, row.activity, row.place, row.time, row.until, row.importance),
            *(row.mends, row.because, row.partner, tuple((x, y) for x, y in row.path)),
        )
        found[row.resident] = Body(row.spot, action)
    return found


def agenda(connection: Connection, step: int) -> list[Row[Any]]:
    """What was waiting to happen, thoughts under way included."""
    entries = tables.agenda
    waiting = or_(entries.c.done_step.is_(None), entries.c.done_step > step)
    query = select(entries).where(entries.c.step <= step, waiting)
    return sorted(connection.execute(query), key=lambda row: row.id)


def states(
    connection: Connection, parts: tuple[str, ...], step: int, only: str | None = None
) -> defaultdict[str, dict[str, Any]]:
    """By subject, the value that each of these parts had, if it had ever been saved."""
    found: defaultdict[str, dict[str, Any]] = defaultdict(dict)
    query = _latest_states(parts, only is None)
    for subject, part, value in connection.execute(query, {"step": step, "only": only}):
        found[subject][part] = json.loads(value)
    return found


def changes(
    connection: Connection, subject: str, parts: Collection[str], start: datetime, end: datetime
) -> list[tuple[datetime, str, Any]]:
    """Each value that these parts had from `start` to `end`, with its time and its part."""
    log = tables.states.c
    theirs = log.subject == subject, log.part.in_(parts)
    held = select(func.max(log.id)).where(*theirs, log.time < start).group_by("part")
    during = log.time < end, or_(log.time >= start, log.id.in_(held))
    query = select(log.time, log.part, log.json).where(*theirs, *during).order_by(log.id)
    return [(time, part, json.loads(value)) for time, part, value in connection.execute(query)]


@cache
def _latest_states(parts: tuple[str, ...], of_everyone: bool) -> Select[str, str, str]:
    log = tables.states
    one = select(bindparam("only", type_=log.c.subject.type).label("value")).cte()
    subjects = _distinct(log.c.subject) if of_everyone else one
    wanted = union_all(*(select(literal(part).label("part")) for part in parts)).cte()
    latest = _last_id(log, log.c.subject == subjects.c.value, log.c.part == wanted.c.part)
    ids = latest.select_from(subjects.join(wanted, true()))
    return select(*log.c["subject", "part", "json"]).where(log.c.id.in_(ids)).order_by(log.c.id)


def _distinct(column: Column[str]) -> CTE:
    """By jumping through its index. DISTINCT and GROUP BY would read all of history."""
    found = select(func.min(column).label("value")).cte(recursive=True)
    following = select(func.min(column)).where(column > found.c.value).scalar_subquery()
    return found.union_all(select(following).where(found.c.value.is_not(None)))


def _last_id(log: Table, *which: ColumnElement[bool]) -> Select[Any]:
    """Up to the parameter `step`."""
    rows = select(log.c.id).where(*which, log.c.step <= bindparam("step")).correlate_except(log)
    return select(rows.order_by(log.c.step.desc(), log.c.id.desc()).limit(1).scalar_subquery())
