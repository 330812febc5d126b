"""The choices on record."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, select

from townsfolk.store import tables


class Made(NamedTuple):
    id: int
    step: int
    time: datetime
    resident: str
    kind: str
    question: str
    options: list[str]
    choice: str
    odds: dict[str, float] | None
    memories: list[int]
    reason: str | None
    by: str
    memory: int | None
    """The one that it left or judged."""


def latest_first(
    connection: Connection, until: datetime = datetime.max, **only: str | int
) -> Iterator[Made]:
    """`only` narrows them to an `id`, a `resident`, a `kind` or a `memory`."""
    table = tables.decisions
    query = select(*table.c[Made._fields]).filter_by(**only).where(table.c.time <= until)
    return map(Made._make, connection.execute(query.order_by(table.c.id.desc())))
