"""An independent copy of a world, as it is now or as it was. It needs no model."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Connection, Executable, Table, false, func, select, true

from townsfolk.store import calls, file, past, tables
from townsfolk.store.address import Address
from townsfolk.store.header import check_seed
from townsfolk.store.records import Record

_ROWS_AT_ONCE = 2000


def fork(
    parent: Address, new: Address, moment: datetime | None = None, seed: int | None = None
) -> None:
    """`moment` must lie within the parent's history. With another `seed`, it goes its own way."""
    check_seed(seed or 0)
    with file.reading(parent) as source, file.creating(new) as copy:
        header = past.header(source)
        earlier = moment if moment != header.time else None
        time, step = earlier or header.time, _last_step(source, earlier) if earlier else header.step
        for table in tables.metadata.sorted_tables:
            inherited = select(table).where(_inherited(table, step, earlier))
            for batch in _batches(parent, source, inherited.order_by(*table.primary_key)):
                copy.execute(table.insert(), batch)
        writer = calls.CallWriter(copy)
        for call in _inherited_calls(parent, source, step, earlier):
            writer.add(call)
        agenda = tables.agenda
        copy.execute(agenda.update().where(agenda.c.done_step > step).values(done_step=None))
        if earlier or seed not in (None, header.seed):
            _part_from_players(copy)
        present = {"time": time, "step": step, "seed": header.seed if seed is None else seed}
        present["residents"] = sum(r.left is None for r in past.scenario(copy).residents)
        copy.execute(tables.world.update().values(present))
        # Its name alone, since a world is handed on and its maker's folders are private.
        origin = {"world": parent.name, "seed": header.seed, "time": time, "last_step": step}
        copy.execute(tables.parent.insert(), origin)


def _part_from_players(copy: Connection) -> None:
    """A plain copy can stand in for a served world. Any other fork is another game."""
    copy.execute(tables.tokens.update().values(digest=""))
    copy.execute(tables.receipts.delete())
    events = tables.events
    for row in copy.execute(select(events).filter_by(kind="attention")).all():
        # Without the wall time at which it was served, it has no lost time to make up.
        fields = {name: value for name, value in row.fields.items() if name != "wall"}
        copy.execute(events.update().filter_by(id=row.id).values(fields=fields))


def _batches(parent: Address, source: Connection, query: Executable) -> Iterator[list[Record]]:
    """A failure to read is the parent's, and would otherwise be blamed on the copy."""
    with file.explained(parent):
        rows = source.execute(query, execution_options={"stream_results": True})
        for batch in rows.mappings().partitions(_ROWS_AT_ONCE):
            yield [dict(row) for row in batch]


def _inherited_calls(
    parent: Address, source: Connection, step: int, earlier: datetime | None
) -> Iterator[calls.Call]:
    with file.explained(parent):
        if earlier is None:
            yield from calls.read(source)
            return
        # A call bears the time at which its thought began, so thoughts under way keep their
        # answers. An embedding has no time, and its text may be from the future.
        memories = tables.memories
        known = set(source.scalars(select(memories.c.text).where(memories.c.step <= step)))
        for call in calls.read(source, tables.calls.c.time < earlier):
            if call.task != "embedding" or call.prompt in known:
                yield call


def _last_step(source: Connection, moment: datetime) -> int:
    """Where a run that had stopped at `moment` would be, counting steps that changed nothing."""
    taken = select(func.max(tables.agenda.c.done_step)).where(tables.agenda.c.due < moment)
    return max(past.step_at(source, moment), source.scalar(taken) or 0)


def _inherited(table: Table, step: int, earlier: datetime | None) -> ColumnElement[Any]:
    if table in (tables.parent, tables.calls):
        return false()
    if earlier is None or table is tables.world:
        return true()
    if table is tables.failures:
        return false()  # They have no time.
    return table.c.step <= step if "step" in table.c else true()
