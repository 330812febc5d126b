"""Memory streams as they were after any step, without what had been folded into summaries."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import fields
from typing import Any

from sqlalchemy import Connection, bindparam, select

from townsfolk.mind.memory import Memory, Quote, Stream
from townsfolk.mind.memory.stream import in_hours
from townsfolk.store import tables, vectors

MEMORIES = select(*(tables.memories.c[f.name] for f in fields(Memory)))
_AT_ONCE = 5_000


def streams(connection: Connection, step: int, **only: str) -> defaultdict[str, Stream]:
    """Everyone's, or one `resident`'s."""
    memories: defaultdict[str, list[Memory]] = defaultdict(list)
    packed: defaultdict[str, bytearray] = defaultdict(bytearray)
    for row in _unfolded(connection, step, only):
        one = memory_in(row)
        memories[one.resident].append(one)
        packed[one.resident] += row[-1]
    found: defaultdict[str, Stream] = defaultdict(Stream)
    for name, its in memories.items():
        found[name] = Stream.of(its, vectors.unpack(packed[name], len(its)))
    _replay_retrievals(connection, found, step, only)
    return found


def rewound(connection: Connection, resident: str, later: Stream, step: int) -> Stream:
    """One resident's, without reading again the memories that `later` holds."""
    memories = tables.memories
    theirs = select(memories.c.id).filter_by(resident=resident).where(memories.c.step <= step)
    since = later.rows_after(connection.scalar(theirs.order_by(memories.c.id.desc()).limit(1)) or 0)
    if any(later[row].source == "summarised" for row in since):
        return streams(connection, step, resident=resident)[resident]
    then = later.as_made(since.start)
    log = tables.retrievals
    last = select(log.c.step).filter_by(resident=resident).order_by(log.c.id.desc()).limit(1)
    if (connection.scalar(last) or 0) <= step:
        then.retrieved[:] = later.retrieved[: len(then)]
    else:
        _replay_retrievals(connection, {resident: then}, step, {"resident": resident})
    return then


def _unfolded(connection: Connection, step: int, only: dict[str, str]) -> Iterator[Sequence[Any]]:
    memories = tables.memories
    made = memories.c.step <= step
    whole = MEMORIES.add_columns(memories.c.vector).where(made).order_by("id")
    summaries = select(memories.c.evidence).filter_by(source="summarised", **only).where(made)
    folded = {id for evidence in connection.scalars(summaries) for id in evidence}
    if not folded:
        yield from connection.execute(whole.filter_by(**only))
        return
    # Ids alone come from an index, so the folded rows are never read.
    ids = sorted(set(connection.scalars(select(memories.c.id).filter_by(**only)).all()) - folded)
    some = whole.where(memories.c.id.in_(bindparam("ids", expanding=True)))
    for first in range(0, len(ids), _AT_ONCE):
        yield from connection.execute(some, {"ids": ids[first : first + _AT_ONCE]}).all()


def memory_in(row: Sequence[Any]) -> Memory:
    # By position: reading by name is slow, and an old world has very many rows.
    id, name, time, kind, source, text, importance, evidence, teller, talk, deed, quote = row[:12]
    origin = tuple(evidence), teller, talk, deed, Quote(*quote) if quote else None
    return Memory(id, name, time, kind, source, text, importance, *origin)


def _replay_retrievals(
    connection: Connection, found: dict[str, Stream], step: int, only: dict[str, str]
) -> None:
    log = tables.retrievals
    query = select(*log.c["memories", "time"]).filter_by(**only)
    latest: dict[int, float] = {}
    for ids, time in connection.execute(query.where(log.c.step <= step).order_by(log.c.id)):
        latest |= dict.fromkeys(ids, in_hours(time))
    for stream in found.values():
        made = zip(stream.oldest_first(), stream.retrieved.tolist(), strict=True)
        stream.retrieved[:] = [latest.get(memory.id, hours) for memory, hours in made]
