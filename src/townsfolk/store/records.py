"""History as the plain records that `export` and `stats` promise."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, func, select

from townsfolk.society.work import progress
from townsfolk.store import calls, history, ledgers, past, tables
from townsfolk.store.notebook import TOKENS
from townsfolk.world.clock import DAY

Record = dict[str, Any]
FIELDS = {
    "residents": ("name", "age", "persona", "goal", "place", "inventory"),
    "actions": ("resident", "start", "end", "activity", "place"),
    "utterances": ("conversation", "time", "speaker", "listeners", "text"),
    "memories": ("id", "resident", "time", "kind", "text", "importance", "evidence", "source"),
    "deeds": ("id", "time", "kind", "doer", "other", "text", "transfers", "regard", "because"),
    "decisions": (
        *("id", "resident", "time", "kind", "question", "options", "choice"),
        *("odds", "memories", "reason", "by"),
    ),
    "calls": ("task", "resident", "time", "prompt", "answer", "input_tokens", "output_tokens"),
    "events": ("time", "kind"),
}
"""The fields that every record of a table has at the least."""


def stats(connection: Connection) -> Record:
    world, calls, substitutes = past.header(connection), tables.calls, tables.substitutes
    nothing = dict.fromkeys(("calls", "failed_calls", *TOKENS, "remembered", "fallbacks"), 0)
    by_task: dict[str, Record] = {}
    sums = [func.sum(calls.c[name]) for name in (*TOKENS, "cost_usd")]
    per_task = select(calls.c.task, func.count(), func.count(calls.c.cost_usd), *sums)
    for task, count, priced, *tokens, cost in connection.execute(per_task.group_by(calls.c.task)):
        by_task[task] = nothing | dict(zip(TOKENS, tokens, strict=True))
        by_task[task] |= {"calls": count, "cost_usd": cost if priced == count else None}
    kinds = (substitutes.c.task, substitutes.c.kind)
    for task, kind, count in connection.execute(select(*kinds, func.count()).group_by(*kinds)):
        name = "fallbacks" if kind == "fallback" else kind
        by_task.setdefault(task, nothing | {"cost_usd": 0.0})[name] = count
    failed = tables.failures.c.task
    for task, count in connection.execute(select(failed, func.count()).group_by(failed)):
        figures = by_task.setdefault(task, nothing | {"cost_usd": 0.0})
        figures |= {"calls": figures["calls"] + count, "failed_calls": count}
    costs = [task["cost_usd"] for task in by_task.values()]
    answering = select(calls.c.model).where(calls.c.task != "embedding").distinct()
    conversations = func.count(tables.utterances.c.conversation.distinct())
    return {
        "time": iso(world.time),
        "start": iso(world.start),
        "seed": world.seed,
        "parent": parent_of(connection),
        "model": world.model,
        "models": sorted(connection.scalars(answering)) or [world.model],
        "embedder": world.embedder,
        "residents": world.residents,
        "resident_days": _resident_days(connection, world),
        "memories": connection.scalar(select(func.count()).select_from(tables.memories)),
        "conversations": connection.scalar(select(conversations)),
        **{name: sum(task[name] for task in by_task.values()) for name in nothing},
        "cost_usd": None if None in costs else float(sum(costs)),
        "by_task": dict(sorted(by_task.items())),
    }


def parent_of(connection: Connection) -> Record | None:
    row = connection.execute(select(tables.parent)).first()
    return _plain(row, "world", "seed", "time") if row else None


def _resident_days(connection: Connection, world: past.Header) -> float:
    lived = world.residents * (world.time - world.start)
    for change in history.events(connection, "town_changed"):
        growth = len(change.fields["joined"]) - len(change.fields["left"])
        lived -= growth * (change.time - world.start)
    return float(lived / DAY)


def _residents(connection: Connection) -> Iterator[Record]:
    town, step = past.scenario(connection), past.header(connection).step
    bodies, books = past.bodies(connection, town, step), ledgers.books(connection, town, step)
    for resident in (resident for resident in town.residents if resident.left is None):
        body, state = bodies[resident.name], past.mind_state(connection, resident.name, step)
        yield {
            "name": resident.name,
            "age": resident.age,
            "persona": resident.persona,
            "goal": resident.goal or next(reversed(state.new_goals), ""),
            "place": body.action.place if body.action else body.spot,
            "inventory": dict(books[resident.name].goods),
            "progress": progress(books, resident.name),
            "attention": state.attention,
            "home": resident.home,
            "work": resident.work,
            "summary": state.summary,
            "new_goals": list(state.new_goals),
        }


def _actions(connection: Connection) -> Iterator[Record]:
    """An action lasts until the same resident's next, or until the present."""
    actions, now = tables.actions, past.header(connection).time
    following = func.lead(actions.c.time, type_=actions.c.time.type).over(
        partition_by=actions.c.resident, order_by=actions.c.id
    )
    query = select(*actions.c["resident", "time", "activity", "place", "manner", "because"])
    for row in connection.execute(query.add_columns(following.label("end")).order_by(actions.c.id)):
        if (end := row.end or now) > row.time and row.manner != "gone":
            times = {"resident": row.resident, "start": iso(row.time), "end": iso(end)}
            yield times | _plain(row, "activity", "place", "manner", "because")


def _utterances(connection: Connection) -> Iterator[Record]:
    said = tables.utterances
    for row in connection.execute(select(said).order_by(said.c.conversation, said.c.id)):
        yield _plain(row, "conversation", "time", "speaker", "listeners", "text", "place", "act")


def _memories(connection: Connection) -> Iterator[Record]:
    retrievals, memories = tables.retrievals, tables.memories
    retrieved = {
        id: row.time
        for row in connection.execute(select(retrievals).order_by(retrievals.c.id))
        for id in row.memories
    }
    names = (*FIELDS["memories"], "teller", "conversation", "deed")
    for row in connection.execute(select(*memories.c[names]).order_by(memories.c.id)):
        yield _plain(row, *names) | {"last_retrieved": iso(retrieved.get(row.id, row.time))}


def _deeds(connection: Connection) -> Iterator[Record]:
    for row in connection.execute(select(tables.deeds).order_by(tables.deeds.c.id)):
        moved = [dict(zip(("from", "to", "good", "count"), t, strict=True)) for t in row.transfers]
        felt = [dict(zip(("resident", "for", "change"), s, strict=True)) for s in row.shifts]
        what = _plain(row, "id", "time", "kind", "doer", "other", "place", "text")
        yield what | {"transfers": moved, "regard": felt, "because": row.because}


def _decisions(connection: Connection) -> Iterator[Record]:
    for row in connection.execute(select(tables.decisions).order_by(tables.decisions.c.id)):
        yield _plain(row, *FIELDS["decisions"], "memory")


def _calls(connection: Connection) -> Iterator[Record]:
    for call in calls.read(connection):
        answer = "" if call.task == "embedding" else json.dumps(call.answer, ensure_ascii=False)
        cost = _plain(call, *TOKENS, "cost_usd", "model", "odds")
        yield _plain(call, "task", "resident", "time", "prompt") | {"answer": answer} | cost


def _events(connection: Connection) -> Iterator[Record]:
    for row in history.events(connection):
        yield _plain(row, "time", "kind") | row.fields


EXPORTS: dict[str, Callable[[Connection], Iterator[Record]]] = {
    "residents": _residents,
    "actions": _actions,
    "utterances": _utterances,
    "memories": _memories,
    "deeds": _deeds,
    "decisions": _decisions,
    "calls": _calls,
    "events": _events,
}


def pick(row: object, *names: str) -> Record:
    return {name: getattr(row, name) for name in names}


def _plain(row: object, *names: str) -> Record:
    return {n: iso(v) if isinstance(v, datetime) else v for n, v in pick(row, *names).items()}


def iso(moment: datetime) -> str:
    return moment.isoformat(timespec="seconds")
