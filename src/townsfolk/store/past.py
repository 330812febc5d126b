"""The state of a world after any step, read back from its history without running a mind."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import fields
from datetime import datetime
from typing import Any

from pydantic import BaseModel, TypeAdapter
from sqlalchemy import ColumnElement, Connection, Row, func, or_, select

from townsfolk.mind.memory import Memory, Stream
from townsfolk.mind.state import Commons, Mind, MindState
from townsfolk.scenario.town import Scenario
from townsfolk.store import tables, vectors
from townsfolk.store.journal import MIND_PARTS, THING_STATE, TOWN
from townsfolk.world.intents import Action
from townsfolk.world.world import Body

SCENARIO = TypeAdapter(Scenario)
_MIND_STATE = TypeAdapter(MindState)
_MEMORIES = select(*(tables.memories.c[f.name] for f in fields(Memory)), tables.memories.c.vector)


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


def stream(connection: Connection, resident: str, step: int) -> Stream:
    streams = _streams(connection, step, resident=resident)
    _replay_retrievals(connection, streams, step, resident=resident)
    return streams[resident]


def mind(connection: Connection, commons: Commons, resident: str, step: int) -> Mind:
    state, memories = mind_state(connection, resident, step), stream(connection, resident, step)
    return Mind(commons.residents[resident], commons, state, memories)


def rewound(connection: Connection, later: Mind, step: int) -> Mind:
    """The same as `mind`, without reading again the memories that `later` holds."""
    memories, name = tables.memories, later.name
    theirs = select(memories.c.id).filter_by(resident=name).where(memories.c.step <= step)
    last = connection.scalar(theirs.order_by(memories.c.id.desc()).limit(1)) or 0
    held = [memory for memory in later.stream.oldest_first() if memory.id <= last]
    then = Stream.of(held, later.stream.vectors[: len(held)])
    _replay_retrievals(connection, {name: then}, step, resident=name)
    return Mind(later.identity, later.commons, mind_state(connection, name, step), then)


def minds(connection: Connection, commons: Commons, step: int) -> dict[str, Mind]:
    """Everyone's, in three queries however large the town."""
    parts: defaultdict[str, dict[str, Any]] = defaultdict(dict)
    for row in latest_states(connection, tables.states.c.part.in_(MIND_PARTS), step):
        parts[row.subject][row.part] = json.loads(row.json)
    streams = _streams(connection, step)
    _replay_retrievals(connection, streams, step)
    return {
        name: Mind(identity, commons, _MIND_STATE.validate_python(parts[name]), streams[name])
        for name, identity in commons.residents.items()
    }


def memory(connection: Connection, id: int) -> Memory:
    return _memory(connection.execute(_MEMORIES.filter_by(id=id)).one())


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


def _memory(row: Sequence[Any]) -> Memory:
    # By position: reading by name is slow, and an old world has very many rows.
    id, resident, time, kind, source, text, importance, evidence, teller, talk, deed, _ = row
    return Memory(
        id, resident, time, kind, source, text, importance, tuple(evidence), teller, talk, deed
    )


def _streams(connection: Connection, step: int, **only: str) -> defaultdict[str, Stream]:
    memories: defaultdict[str, list[Memory]] = defaultdict(list)
    packed: defaultdict[str, bytearray] = defaultdict(bytearray)
    query = _MEMORIES.filter_by(**only).where(tables.memories.c.step <= step)
    for row in connection.execute(query.order_by(tables.memories.c.id)):
        memory = _memory(row)
        memories[memory.resident].append(memory)
        packed[memory.resident] += row[-1]
    streams: defaultdict[str, Stream] = defaultdict(Stream)
    for name, its in memories.items():
        streams[name] = Stream.of(its, vectors.unpack(packed[name], len(its)))
    return streams


def _replay_retrievals(
    connection: Connection, streams: dict[str, Stream], step: int, **only: str
) -> None:
    log = tables.retrievals
    query = select(*log.c["resident", "memories", "time"]).filter_by(**only)
    for name, ids, time in connection.execute(query.where(log.c.step <= step).order_by(log.c.id)):
        streams[name].refresh(ids, time)


def latest_states(connection: Connection, which: ColumnElement[bool], step: int) -> Any:
    states = tables.states
    latest = select(func.max(states.c.id)).where(which, states.c.step <= step)
    return connection.execute(
        select(states).where(states.c.id.in_(latest.group_by("subject", "part")))
    )
