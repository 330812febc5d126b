"""The books after any step, and the deeds behind them."""

from __future__ import annotations

from collections.abc import Callable, Collection
from dataclasses import fields, replace
from datetime import datetime

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, Connection, or_, select, union

from townsfolk.mind.identity import Identity
from townsfolk.scenario.town import Scenario
from townsfolk.society.books import Books
from townsfolk.society.deeds import PUBLIC, Deed, Shift, Transfer
from townsfolk.society.standing import Commonwealth, Seat, Standing
from townsfolk.store import history, past, players, tables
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
    last_deed = history.last_id(connection, "deeds")
    return Books(town.charter, *held, header.seed, last_deed, clock or (lambda: header.time), where)


def _standings(
    connection: Connection, town: Scenario, step: int, only: str | None
) -> dict[str, Standing]:
    """Of residents and of players."""
    found = {r.name: first_standing(r) for r in town.residents if only in (None, r.name)}
    for name in players.names(connection):
        found[name] = Standing()
    for name, parts in past.states(connection, STANDING_PARTS, step, only).items():
        read = _STANDING.validate_python(parts)
        found[name] = replace(found[name], **{part: getattr(read, part) for part in parts})
    return found


def first_standing(resident: Identity) -> Standing:
    ties = tuple(filter(None, (resident.home, resident.work)))
    return Standing(ties, resident.calling, dict(resident.inventory))


def _commonwealth(connection: Connection, town: Scenario, step: int) -> Commonwealth:
    if saved := past.states(connection, (COMMONWEALTH,), step, "")[""]:
        return _COMMONWEALTH.validate_python(saved[COMMONWEALTH])
    evening = midnight(town.start) + _POLLING
    seats = {o.name: Seat(o.holder, o.tax, evening + o.term * DAY) for o in town.charter.offices}
    return Commonwealth(town.charter.prices, seats, town.quests)


def deed(connection: Connection, id: int) -> Deed:
    return _deeds(connection, tables.deeds.c.id == id)[0]


def deeds(connection: Connection, kinds: Collection[str], step: int, after: int = 0) -> list[Deed]:
    """Of these kinds, since the deed numbered `after`."""
    log = tables.deeds.c
    return _deeds(connection, log.kind.in_(kinds), log.id > after, log.step <= step)


def concerning(connection: Connection, name: str, after: int, step: int) -> list[Deed]:
    """Someone's own deeds and the public ones, since the deed numbered `after`."""
    log = tables.deeds.c
    since = select(log.id).where(log.id > after)
    ways = (log.doer == name, log.other == name, or_(*(log.kind == kind for kind in PUBLIC)))
    return _deeds(connection, log.id.in_(union(*map(since.where, ways))), log.step <= step)


def _deeds(connection: Connection, *conditions: ColumnElement[bool]) -> list[Deed]:
    query = select(*(tables.deeds.c[field.name] for field in fields(Deed))).where(*conditions)
    return [
        replace(
            Deed(*row),
            transfers=tuple(Transfer(*transfer) for transfer in row.transfers),
            shifts=tuple(Shift(*shift) for shift in row.shifts),
            because=tuple(row.because),
        )
        for row in connection.execute(query.order_by("id"))
    ]
