"""The tables of the first release."""

from typing import Any

import sqlalchemy as sa
from alembic import op
from sqlalchemy import JSON, Boolean, DateTime, Float, Integer, Text

from townsfolk.store.vectors import PackedVector

revision = "0005"
down_revision = None

_OPTIONAL = {
    "actions": ("because", "partner"),
    "agenda": ("done_step",),
    "calls": ("cost_usd",),
    "memories": ("teller", "conversation", "deed"),
}


def _table(name: str, primary_key: str | None = None, /, **columns: Any) -> None:
    optional = _OPTIONAL.get(name, ())
    op.create_table(
        name,
        *(
            sa.Column(column, kind, primary_key=column == primary_key, nullable=column in optional)
            for column, kind in columns.items()
        ),
    )


def _history(name: str, /, **columns: Any) -> None:
    _table(name, "id", id=Integer, step=Integer, time=DateTime, **columns)


def _index(table: str, by: str, *columns: str, unique: bool = False) -> None:
    op.create_index(f"{table}_by_{by}", table, list(columns), unique=unique)


def upgrade() -> None:
    _table(
        "world",
        seed=Integer,
        model=Text,
        embedder=Text,
        start=DateTime,
        time=DateTime,
        step=Integer,
        residents=Integer,
    )
    _table("scenario", json=Text)
    _table("parent", world=Text, seed=Integer, time=DateTime, last_step=Integer)
    _table("failures", task=Text, model=Text, trouble=Text)
    _table(
        "calls",
        "key",
        key=Text,
        time=DateTime,
        resident=Text,
        task=Text,
        model=Text,
        input_tokens=Integer,
        cached_tokens=Integer,
        output_tokens=Integer,
        cost_usd=Float,
        answer=JSON,
        prompt=Text,
    )
    _history(
        "actions",
        resident=Text,
        manner=Text,
        activity=Text,
        place=Text,
        spot=Text,
        until=DateTime,
        importance=Integer,
        mends=Boolean,
        because=Integer,
        partner=Text,
        path=JSON,
    )
    _history(
        "agenda",
        due=DateTime,
        kind=Text,
        resident=Text,
        subject=Text,
        details=JSON,
        done_step=Integer,
    )
    _history(
        "deeds",
        kind=Text,
        doer=Text,
        other=Text,
        place=Text,
        text=Text,
        transfers=JSON,
        shifts=JSON,
        because=JSON,
    )
    _history("events", kind=Text, fields=JSON)
    _history("feed", audience=Text, kind=Text, fields=JSON)
    _history(
        "memories",
        resident=Text,
        kind=Text,
        source=Text,
        text=Text,
        importance=Integer,
        evidence=JSON,
        teller=Text,
        conversation=Integer,
        vector=PackedVector,
        deed=Integer,
    )
    _history("receipts", sender=Text, key=Text, digest=Text, answer=JSON)
    _history("remembered", digest=Text, answer=JSON)
    _history("retrievals", resident=Text, memories=JSON)
    _history("states", subject=Text, part=Text, json=Text)
    _history("substitutes", resident=Text, task=Text, kind=Text)
    _history("tokens", player=Text, digest=Text)
    _history(
        "utterances", conversation=Integer, speaker=Text, listeners=JSON, place=Text, text=Text
    )
    _index("actions", "resident", "resident", "step")
    _index("actions", "time", "time")
    _index("agenda", "done_step", "done_step")
    for column in ("doer", "other", "kind"):
        _index("deeds", column, column, "id")
    _index("events", "kind", "kind")
    _index("feed", "audience", "audience", "id")
    _index("memories", "resident", "resident", "id")
    _index("receipts", "key", "sender", "key", unique=True)
    _index("retrievals", "resident", "resident", "id")
    _index("states", "subject", "subject", "part", "step")
    _index("utterances", "conversation", "conversation")
    _index("utterances", "time", "time")
