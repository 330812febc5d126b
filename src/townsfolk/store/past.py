"""The state of a world after any step, read back from its history without running a mind."""

from __future__ import annotations

import json
from collections import defaultdict
from datetime import datetime
from typing import Any

from pydantic import BaseModel, TypeAdapter
from sqlalchemy import ColumnElement, Connection, Row, func, or_, select

from townsfolk.mind.memory import Memory, Stream
from townsfolk.mind.state import Commons, Mind, MindState
from townsfolk.scenario.town import Scenario
from townsfolk.store import streams, tables
from townsfolk.store.journal import MIND_PARTS, THING_STATE, TOWN
from townsfolk.world.intents import Action
from townsfolk.world.world import Body

SCENARIO = TypeAdapter(Scenario)
_MIND_STATE = TypeAdapter(MindState)


class _Named(BaseModel):
    name: str


def header(connection: Connection) -> Row[Any]:
    return connection.execute(select(tables.world)).one()


def scenario(connection: Connection, step: int | None = None) -> Scenario:
    """With everyone and everything that had been added by `step`, or else by now."""
    states = tables.states
    changes = select(states.c.json).filter_by(subject="", part=TOWN).order_by(states.c.step.desc())
    changes = changes if step is None else changes.where(states.c.step <= step)
    latest = connection.scalar(changes.limit(1))
    return SCENARIO.validate_json(
        latest or connection.execute(select(tables.scenario)).scalar_one()
    )


def name_of(connection: Connection) -> str:
    """Without building the scenario, which for a large town takes a second."""
    return _Named.model_validate_json(connection.execute(select(tables.scenario)).scalar_one()).name


def step_at(connection: Connection, moment: datetime) -> int:
    """The last step taken before `moment`."""
    logs = (tables.states, tables.actions, tables.retrievals, tables.agenda, tables.deeds)
    latest = (select(func.max(log.c.step)).where(log.c.time < moment) for log in logs)
    return max(connection.scalar(query) or 0 for query in latest)


def mind_state(connection: Connection, resident: str, step: int) -> MindState:
    rows = latest_states(connection, tables.states.c.subject == resident, step)
    return _MIND_STATE.validate_python({row.part: json.loads(row.json) for row in rows})


def thing_states(connection: Connection, step: int) -> dict[str, str]:
    rows = latest_states(connection, tables.states.c.part == THING_STATE, step)
    return {row.subject: json.loads(row.json) for row in rows}


def memory(connection: Connection, id: int) -> Memory:
    return streams.memory_in(connection.execute(streams.MEMORIES.filter_by(id=id)).one())


def stream(connection: Connection, resident: str, step: int) -> Stream:
    return streams.streams(connection, step, resident=resident)[resident]


def mind(connection: Connection, commons: Commons, resident: str, step: int) -> Mind:
    state, memories = mind_state(connection, resident, step), stream(connection, resident, step)
    return Mind(commons.residents[resident], commons, state, memories)


def rewound(connection: Connection, later: Mind, step: int) -> Mind:
    """The same as `mind`, and sooner."""
    then = streams.rewound(connection, later.name, later.stream, step)
    return Mind(later.identity, later.commons, mind_state(connection, later.name, step), then)


def minds(connection: Connection, commons: Commons, step: int) -> dict[str, Mind]:
    """Everyone's, in a few queries however large the town."""
    parts: defaultdict[str, dict[str, Any]] = defaultdict(dict)
    for row in latest_states(connection, tables.states.c.part.in_(MIND_PARTS), step):
        parts[row.subject][row.part] = json.loads(row.json)
    theirs = streams.streams(connection, step)
    return {
        name: Mind(identity, commons, _MIND_STATE.validate_python(parts[name]), theirs[name])
        for name, identity in commons.residents.items()
    }


def bodies(connection: Connection, town: Scenario, step: int) -> dict[str, Body]:
    actions = tables.actions
    latest = select(func.max(actions.c.id)).where(actions.c.step <= step).group_by("resident")
    found = {resident.name: Body(resident.bed) for resident in town.residents}
    for row in connection.execute(select(actions).where(actions.c.id.in_(latest))):
        action = Action(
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


def last_id(connection: Connection, table: Any) -> int:
    return int(connection.scalar(select(func.max(table.c.id))) or 0)


def latest_states(connection: Connection, which: ColumnElement[bool], step: int) -> Any:
    states = tables.states
    latest = select(func.max(states.c.id)).where(which, states.c.step <= step)
    return connection.execute(
        select(states).where(states.c.id.in_(latest.group_by("subject", "part")))
    )
