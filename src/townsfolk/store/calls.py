"""The requests that were answered. Their prompts are read and written only through here.

One resident's prompts for one task are much alike, so each is compressed against an earlier one,
its base. A base is a call like any other: no text is kept anywhere but in the calls that had it.
"""

from __future__ import annotations

import uuid
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, fields
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, bindparam, func, select

from townsfolk.store import tables
from townsfolk.store.texts import compress, expand

_CALLS, _BASES = tables.calls, tables.calls.alias("bases")
_ANSWER = select(*_CALLS.c["answer", "odds"]).where(_CALLS.c.key == bindparam("key"))
_INSERT = _CALLS.insert()
_UPDATE = _CALLS.update().where(_CALLS.c.key == bindparam("old"))


@dataclass(frozen=True)
class Call:
    key: str
    time: datetime
    resident: str
    task: str
    model: str
    prompt: str
    answer: dict[str, str]
    input_tokens: int = 0
    cached_tokens: int = 0
    output_tokens: int = 0
    cost_usd: float | None = None
    odds: dict[str, dict[str, float]] = field(default_factory=dict)


_PLAIN = [f.name for f in fields(Call) if f.name != "prompt"]


class CallWriter:
    """It keeps its bases in mind, so it must not be used after a `rewrite`."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._bases: dict[tuple[str, str], tuple[int, str]] = {}

    def add(self, call: Call, *, commit: bool = False) -> None:
        """With `commit`, a call that fails to be saved never becomes a base."""
        base, its_prompt = self._bases.get(kind := (call.resident, call.task), (None, ""))
        added = self._connection.execute(_INSERT, _row(call, base, its_prompt))
        if commit:
            self._connection.commit()
        if base is None and added.inserted_primary_key:
            self._bases[kind] = added.inserted_primary_key[0], call.prompt


def read(connection: Connection, *conditions: ColumnElement[bool]) -> Iterator[Call]:
    """Not in order of arrival, which differs between runs that have the same history."""
    query = (
        select(_CALLS.c.packed_prompt, _BASES.c.packed_prompt, *_CALLS.c[tuple(_PLAIN)])
        .outerjoin_from(_CALLS, _BASES, _CALLS.c.base == _BASES.c.id)
        .where(*conditions)
        .order_by(*_CALLS.c["time", "resident", "key"])
    )
    for packed, base, *rest in connection.execute(query):
        yield Call(
            prompt=expand(packed, expand(base or b"")), **dict(zip(_PLAIN, rest, strict=True))
        )


def answer_to(connection: Connection, key: str) -> Row[Any] | None:
    return connection.execute(_ANSWER, {"key": key}).first()


def spent(connection: Connection) -> tuple[int, float]:
    """How many requests were made, and the cost of those whose price is known."""
    answered, cost = connection.execute(select(func.count(), func.sum(_CALLS.c.cost_usd))).one()
    failed = connection.execute(select(func.count()).select_from(tables.failures)).scalar_one()
    return answered + failed, cost or 0.0


def rewrite(connection: Connection, changed: Iterable[Call]) -> None:
    """Put each in place of the call with its key. Nothing of what they replace is left in a row."""
    new = {call.key: call for call in changed}
    ids = connection.execute(select(*_CALLS.c["key", "id"]).where(_CALLS.c.base.is_(None)))
    bases = [id for key, id in ids if key in new]
    # Those that leaned on a changed call must now stand alone.
    leaning = {call.key: call for call in read(connection, _CALLS.c.base.in_(bases))}
    if rows := [_row(call) | {"old": key} for key, call in (leaning | new).items()]:
        connection.execute(_UPDATE, rows)


def set_aside(connection: Connection, keys: Iterable[str]) -> None:
    """Keep these answers on the bill, but let their questions be asked again."""
    connection.execute(_UPDATE, [{"old": key, "key": f"{key}-{uuid.uuid4().hex}"} for key in keys])


def add_failure(connection: Connection, task: str, model: str, trouble: str) -> None:
    connection.execute(tables.failures.insert(), {"task": task, "model": model, "trouble": trouble})


def _row(call: Call, base: int | None = None, its_prompt: str = "") -> dict[str, Any]:
    plain = {name: getattr(call, name) for name in _PLAIN}
    return plain | {"base": base, "packed_prompt": compress(call.prompt, its_prompt)}
