"""The tables of a world. History is only ever appended; `step` orders the changes.

Each agenda entry that is taken is one step, and a transaction holds whole steps. So `past.py` can
read the state after any step without running a mind, and resuming uses the same code.
"""

from __future__ import annotations

from typing import Any

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Float,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
)

from townsfolk.store.texts import CompressedJson, CompressedText
from townsfolk.store.times import GameTime
from townsfolk.store.vectors import PackedVector

metadata = MetaData()


def _required(name: str, kind: Any) -> Column[Any]:
    return Column(name, kind, nullable=False)


def _history(name: str, *columns: Column[Any] | Index) -> Table:
    first = Column("id", Integer, primary_key=True)
    return Table(
        name, metadata, first, _required("step", Integer), _required("time", GameTime), *columns
    )


world = Table(
    "world",
    metadata,
    _required("seed", Integer),
    _required("model", Text),
    _required("embedder", Text),
    _required("start", GameTime),
    _required("time", GameTime),
    _required("step", Integer),
    _required("residents", Integer),
    # A world keeps no code, only which of a user's own parts it was made with.
    Column("scoring", Boolean, nullable=False, server_default="0"),
    Column("pursuits", JSON, nullable=False, server_default="[]"),
)
scenario = Table("scenario", metadata, _required("json", Text))
parent = Table(
    "parent",
    metadata,
    _required("world", Text),
    _required("seed", Integer),
    _required("time", GameTime),
    _required("last_step", Integer),
)
memories = _history(
    "memories",
    _required("resident", Text),
    _required("kind", Text),
    _required("source", Text),
    _required("text", Text),
    _required("importance", Integer),
    _required("evidence", JSON),
    Column("teller", Text),
    Column("conversation", Integer),
    _required("vector", PackedVector),
    Column("deed", Integer),
    Column("quote", JSON(none_as_null=True)),
    Index("memories_by_resident", "resident", "id"),
    Index("memories_by_source", "source", "resident"),
)
retrievals = _history(
    "retrievals",
    _required("resident", Text),
    _required("memories", JSON),
    Index("retrievals_by_resident", "resident", "id"),
)
states = _history(
    "states",
    _required("subject", Text),
    _required("part", Text),
    _required("json", CompressedText),
    Index("states_by_subject", "subject", "part", "step"),
)
actions = _history(
    "actions",
    _required("resident", Text),
    _required("manner", Text),
    _required("activity", Text),
    _required("place", Text),
    _required("spot", Text),
    _required("until", GameTime),
    _required("importance", Integer),
    _required("mends", Boolean),
    Column("because", Integer),
    Column("partner", Text),
    _required("path", JSON),
    Index("actions_by_resident", "resident", "step"),
    Index("actions_by_time", "time"),
)
utterances = _history(
    "utterances",
    _required("conversation", Integer),
    _required("speaker", Text),
    _required("listeners", JSON),
    _required("place", Text),
    _required("text", Text),
    Column("act", Text, nullable=False, server_default="chat"),
    Index("utterances_by_time", "time"),
    Index("utterances_by_conversation", "conversation"),
)
events = _history(
    "events", _required("kind", Text), _required("fields", JSON), Index("events_by_kind", "kind")
)
deeds = _history(
    "deeds",
    *(_required(name, Text) for name in ("kind", "doer", "other", "place", "text")),
    *(_required(name, JSON) for name in ("transfers", "shifts", "because")),
    Column("good", Text),
    Index("deeds_by_doer", "doer", "id"),
    Index("deeds_by_other", "other", "id"),
    Index("deeds_by_kind", "kind", "id"),
)
decisions = _history(
    "decisions",
    *(_required(name, Text) for name in ("resident", "kind", "question", "choice", "by")),
    *(_required(name, JSON) for name in ("options", "memories")),
    Column("odds", JSON(none_as_null=True)),
    Column("reason", Text),
    Column("memory", Integer),
    Index("decisions_by_resident", "resident", "id"),
    Index("decisions_by_memory", "memory"),
)
tokens = _history("tokens", _required("player", Text), _required("digest", Text))
receipts = _history(
    "receipts",
    *(_required(name, Text) for name in ("sender", "key", "digest")),
    _required("answer", JSON),
    Index("receipts_by_key", "sender", "key", unique=True),
)
feed = _history(
    "feed",
    _required("audience", Text),
    _required("kind", Text),
    _required("fields", JSON),
    Index("feed_by_audience", "audience", "id"),
)
remembered = _history(
    "remembered",
    _required("digest", Text),
    _required("answer", JSON),
    Index("remembered_by_digest", "digest"),
)
substitutes = _history(
    "substitutes", _required("resident", Text), _required("task", Text), _required("kind", Text)
)
agenda = _history(
    "agenda",
    _required("due", GameTime),
    _required("kind", Text),
    _required("resident", Text),
    _required("subject", Text),
    _required("details", CompressedJson),
    Column("done_step", Integer),
    Index("agenda_by_done_step", "done_step"),
)
failures = Table(
    "failures",
    metadata,
    _required("task", Text),
    _required("model", Text),
    _required("trouble", Text),
)
calls = Table(
    "calls",
    metadata,
    Column("id", Integer, primary_key=True),
    _required("key", Text),
    _required("time", GameTime),
    _required("resident", Text),
    _required("task", Text),
    _required("model", Text),
    _required("input_tokens", Integer),
    _required("cached_tokens", Integer),
    _required("output_tokens", Integer),
    Column("cost_usd", Float),
    _required("answer", JSON),
    _required("odds", JSON),
    # See `calls.py` for these two.
    Column("base", Integer),
    _required("packed_prompt", LargeBinary),
    Index("calls_by_key", "key", unique=True),
)
