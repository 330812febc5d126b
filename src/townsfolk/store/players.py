"""What a served game reads back: its players, their tokens, its receipts and its feed."""

from __future__ import annotations

from typing import Any

from sqlalchemy import Connection, Text, bindparam, cast, select

from townsfolk.store import tables
from townsfolk.store.history import Event

_TOKENS, _RECEIPTS, _FEED = tables.tokens.c, tables.receipts.c, tables.feed.c
# Made once, since a game asks for these with every request.
_RECEIPT = select(_RECEIPTS.digest, _RECEIPTS.answer).filter_by(
    sender=bindparam("sender"), key=bindparam("key")
)
_NEWS = select(*_FEED[Event._fields]).filter_by(audience=bindparam("audience"))
_NEWS = _NEWS.where(_FEED.id > bindparam("after")).order_by("id").limit(bindparam("most"))


def names(connection: Connection) -> list[str]:
    return sorted(connection.scalars(select(_TOKENS.player).distinct()))


def tokens(connection: Connection) -> dict[str, str]:
    """Each token's digest, and whose it is."""
    return dict(connection.execute(select(_TOKENS.digest, _TOKENS.player)).all())


def receipt(connection: Connection, sender: str, key: str) -> tuple[str, dict[str, Any]] | None:
    """The digest of the request that had this idempotency key, and its answer."""
    row = connection.execute(_RECEIPT, {"sender": sender, "key": key}).first()
    return (row.digest, row.answer) if row else None


def receipts_with(connection: Connection, sender: str, field: str) -> list[tuple[str, str, Any]]:
    """The key, digest and answer of each whose answer has this field."""
    query = select(*_RECEIPTS["key", "digest", "answer"]).filter_by(sender=sender).order_by("id")
    likely = connection.execute(query.where(cast(_RECEIPTS.answer, Text).contains(f'"{field}":')))
    return [(key, digest, answer) for key, digest, answer in likely if field in answer]


def cut_feed(connection: Connection, after: int) -> None:
    connection.execute(tables.feed.delete().where(_FEED.id > after))


def feed(connection: Connection, audience: str, after: int, most: int) -> list[Event]:
    rows = connection.execute(_NEWS, {"audience": audience, "after": after, "most": most})
    return [*map(Event._make, rows)]
