"""The books after any step, and the deeds behind them."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import datetime
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, Connection, or_, select, union

from townsfolk.mind.identity import Identity
from townsfolk.scenario.town import Scenario
from townsfolk.society.books import Books
from townsfolk.society.deeds import PUBLIC, Deed, Shift, Transfer
from townsfolk.society.standing import Commonwealth, Seat, Standing
from townsfolk.store import past, tables
from townsfolk.store.journal import COMMONWEALTH, STANDING_PARTS
from townsfolk.world.clock import DAY, HOUR, midnight

_STANDING, _COMMONWEALTH = TypeAdapter(Standing), TypeAdapter(Commonwealth)
_POLLING = 19 * HOUR


def books(
    connection: Connection,
    town: Scenario,
    step: int,
    clock: Callable[[], datetime] | None = None,
    where: Callable[[str], str] = lambda _: "",
    only: str | None = None,
) -> Books:
    """Without a clock, it is the world's present. With `only`, no other resident is in them."""
    header = past.header(connection)
    held = _standings(connection, town, step, only), _commonwealth(connection, town, step)
    last_deed = past.last_id(connection, tables.deeds)
    return Books(town.charter, *held, header.seed, last_deed, clock or (lambda: header.time), where)


def _standings(
    connection: Connection, town: Scenario, step: int, only: str | None
) -> dict[str, Standing]:
    """Of residents and of players."""
    saved: defaultdict[str, dict[str, Any]] = defaultdict(dict)
    which: ColumnElement[bool] = tables.states.c.part.in_(STANDING_PARTS)
    which = which & (tables.states.c.subject == only) if only else which
    for row in past.latest_states(connection, which, step):
        saved[row.subject][row.part] = json.loads(row.json)
    found = {r.name: _first_standing(r) for r in town.residents if only in (None, r.name)}
    for name in players(connection):
        found[name] = Standing()
    for name, parts in saved.items():
        read = _STANDING.validate_python(parts)
        found[name] = replace(found[name], **{part: getattr(read, part) for part in parts})
    return found


def _first_standing(resident: Identity) -> Standing:
    ties = tuple(filter(None, (resident.home, resident.work)))
    return Standing(ties, resident.calling, dict(resident.inventory))


def _commonwealth(connection: Connection, town: Scenario, step: int) -> Commonwealth:
    states = tables.states
    which = (states.c.subject == "") & (states.c.part == COMMONWEALTH)
    if row := past.latest_states(connection, which, step).first():
        return _COMMONWEALTH.validate_json(row.json)
    evening = midnight(town.start) + _POLLING
    seats = {o.name: Seat(o.holder, o.tax, evening + o.term * DAY) for o in town.charter.offices}
    return Commonwealth(town.charter.prices, seats)


def players(
    connection: Connection,
) -> list[str]:
    return sorted(connection.scalars(select(tables.tokens.c.player).distinct()))


def deed(connection: Connection, id: int) -> Deed:
    return as_deed(connection.execute(select(tables.deeds).filter_by(id=id)).mappings().one())


def concerning(connection: Connection, name: str, after: int, step: int) -> list[Deed]:
    """Someone's own deeds and the public ones, since the deed numbered `after`."""
    deeds = tables.deeds
    since = select(deeds.c.id).where(deeds.c.id > after)
    ways = (deeds.c.doer == name, deeds.c.other == name, or_(*(deeds.c.kind == k for k in PUBLIC)))
    query = select(deeds).where(deeds.c.id.in_(union(*(since.where(way) for way in ways))))
    rows = connection.execute(query.where(deeds.c.step <= step).order_by(deeds.c.id))
    return [as_deed(row) for row in rows.mappings()]


def as_deed(row: Mapping[Any, Any]) -> Deed:
    return Deed(
        **{name: row[name] for name in ("id", "time", "kind", "doer", "other", "place", "text")},
        transfers=tuple(Transfer(*transfer) for transfer in row["transfers"]),
        shifts=tuple(Shift(*shift) for shift in row["shifts"]),
        because=tuple(row["because"]),
    )
