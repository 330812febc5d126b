"""Smaller rows; odds; decisions; a user's own parts; values beside prose."""

import base64
import json
import re
from collections.abc import Iterator
from typing import Any

import numpy as np
import sqlalchemy as sa
from alembic import op
from pydantic_core import to_json

from townsfolk.store.texts import compress
from townsfolk.store.times import GameTime
from townsfolk.store.vectors import pack

revision = "0006"
down_revision = "0005"

_ROWS_AT_ONCE = 2000
_ONLY_EMBEDDED = "embedded:HuggingFaceTB/SmolLM2-1.7B-Instruct"
"""Until this format, "embedded" could mean this model alone."""
_TASKS = {"invitation": "attend", "problem": "react", "whisper": "reading", "manner": "intent"}
_QUOTES = {
    "seeded": {"confidence": r"A secret that I keep: (?P<words>.+)"},
    "heard": {
        "confidence": r'.+? told me a secret: "(?P<words>.+)"',
        "remark": r'I talked with .+?, who said: "(?P<words>.*)"',
        "news": r"[^:]+ told me: (?P<words>.*?)(?: I (?:agreed to|said I would not) go\.)?",
    },
    "interviewed": {
        "question": r'(?P<asker>.+?) asked me: "(?P<words>.*?)"'
        r'(?: I answered: "(?P<answer>.*)")?\.?'
    },
}


def upgrade() -> None:
    op.add_column("world", sa.Column("scoring", sa.Boolean, nullable=False, server_default="0"))
    op.add_column("world", sa.Column("pursuits", sa.JSON, nullable=False, server_default="[]"))
    op.add_column("utterances", sa.Column("act", sa.Text, nullable=False, server_default="chat"))
    _rename_tasks()
    _compress_states()
    _compress_calls()
    _type_details()
    with op.batch_alter_table("agenda") as agenda:
        as_bytes = "convert_to(details::text, 'UTF8')"
        agenda.alter_column("details", type_=sa.LargeBinary, postgresql_using=as_bytes)
    _read_sentences()
    for table in ("world", "calls"):
        op.execute(f"UPDATE {table} SET model = '{_ONLY_EMBEDDED}' WHERE model = 'embedded'")
    # PostgreSQL keeps its own types for these, and its vectors are rounded as they are read.
    if op.get_bind().dialect.name == "sqlite":
        _pack_vectors()
        _count_times_in_microseconds()
    op.create_index("memories_by_source", "memories", ["source", "resident"])
    op.create_index("remembered_by_digest", "remembered", ["digest"])
    _add_decisions()


def _add_decisions() -> None:
    op.create_table(
        "decisions",
        sa.Column("id", sa.Integer, primary_key=True),
        *_required(step=sa.Integer, time=GameTime),
        *_required(resident=sa.Text, kind=sa.Text, question=sa.Text),
        *_required(choice=sa.Text, by=sa.Text, options=sa.JSON, memories=sa.JSON),
        sa.Column("odds", sa.JSON),
        sa.Column("reason", sa.Text),
        sa.Column("memory", sa.Integer),
    )
    op.create_index("decisions_by_resident", "decisions", ["resident", "id"])
    op.create_index("decisions_by_memory", "decisions", ["memory"])


def _required(**columns: Any) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name, kind in columns.items()]


def _batches(table: sa.TableClause, key: str) -> Iterator[list[dict[str, Any]]]:
    """Each is fetched whole, so the caller may write between them."""
    query = following = sa.select(table).order_by(table.c[key]).limit(_ROWS_AT_ONCE)
    while rows := op.get_bind().execute(following).mappings().all():
        yield [dict(row) for row in rows]
        following = query.where(table.c[key] > rows[-1][key])


def _reflected(name: str) -> sa.Table:
    return sa.Table(name, sa.MetaData(), autoload_with=op.get_bind())


def _rename_tasks() -> None:
    """A scenario may give a task a model of its own. It has a copy in `states` for each change."""
    execute, states = op.get_bind().execute, _reflected("states")
    for table, where in ((_reflected("scenario"), sa.true()), (states, states.c.subject == "")):
        naming = table.c.json.contains('"models":{"')
        for text in execute(sa.select(table.c.json).where(where, naming)).scalars().all():
            town = json.loads(text)
            town["models"] = {_TASKS.get(task, task): name for task, name in town["models"].items()}
            execute(table.update().filter_by(json=text).values(json=to_json(town).decode()))


def _compress_states() -> None:
    op.drop_index("states_by_subject")
    op.rename_table("states", "old_states")
    states = op.create_table(
        "states",
        sa.Column("id", sa.Integer, primary_key=True),
        *_required(step=sa.Integer, time=sa.DateTime, subject=sa.Text, part=sa.Text),
        *_required(json=sa.LargeBinary),
    )
    for rows in _batches(_reflected("old_states"), "id"):
        op.bulk_insert(states, [row | {"json": compress(_with_values(row))} for row in rows])
    op.drop_table("old_states")
    op.create_index("states_by_subject", "states", ["subject", "part", "step"])


def _with_values(state: dict[str, Any]) -> str:
    """A topic's bare aim, and the player for whom a resident stays, were only in their text."""
    if "'s aim: " not in (text := str(state["json"])) and "talking with " not in text:
        return text
    items = json.loads(text)
    for item in items if state["part"] in ("topics", "revisions") else ():
        if state["part"] == "topics":
            item["aim"] = item["text"].partition("'s aim: ")[2]
        elif item["manner"] == "wait" and item["activity"].startswith("talking with "):
            item["partner"] = item["activity"].removeprefix("talking with ")
    return to_json(items).decode()


def _read_sentences() -> None:
    """What a memory quoted, and the good whose price a deed set."""
    op.add_column("memories", sa.Column("quote", sa.JSON))
    op.add_column("deeds", sa.Column("good", sa.Text))
    execute, deeds = op.get_bind().execute, _reflected("deeds")
    for id, text in execute(sa.select(*deeds.c["id", "text"]).filter_by(kind="price")).all():
        good = text.removeprefix("The price of ").rpartition(" is now ")[0]
        execute(deeds.update().filter_by(id=id).values(good=good))
    columns = *map(sa.column, ("id", "source", "text")), sa.column("quote", sa.JSON)
    memories = sa.table("memories", *columns)
    for rows in _batches(memories, "id"):
        if found := [{"row": row["id"], "quote": quote} for row in rows if (quote := _quote(row))]:
            execute(memories.update().filter_by(id=sa.bindparam("row")), found)


def _quote(memory: dict[str, Any]) -> list[str] | None:
    for kind, pattern in _QUOTES.get(memory["source"], {}).items():
        if match := re.fullmatch(pattern, memory["text"], re.DOTALL):
            parts = match.groupdict("")
            return [kind, parts["words"], parts.get("asker", ""), parts.get("answer", "")]
    return None


def _compress_calls() -> None:
    op.rename_table("calls", "old_calls")
    calls = op.create_table(
        "calls",
        sa.Column("id", sa.Integer, primary_key=True),
        *_required(key=sa.Text, time=sa.DateTime, resident=sa.Text, task=sa.Text, model=sa.Text),
        *_required(input_tokens=sa.Integer, cached_tokens=sa.Integer, output_tokens=sa.Integer),
        sa.Column("cost_usd", sa.Float),
        *_required(answer=sa.JSON, odds=sa.JSON),
        sa.Column("base", sa.Integer),
        *_required(packed_prompt=sa.LargeBinary),
    )
    bases: dict[tuple[str, str], tuple[int, str]] = {}
    id = 0
    for rows in _batches(_reflected("old_calls"), "key"):
        for row in rows:
            id, prompt, kind = id + 1, row.pop("prompt"), (row["resident"], row["task"])
            base, its_prompt = bases.get(kind, (None, ""))
            bases.setdefault(kind, (id, prompt))
            row.update(id=id, odds={}, base=base, packed_prompt=compress(prompt, its_prompt))
            if row["task"] == "embedding":
                vector = _packed(base64.b64decode(row["answer"]["vector"]))
                row["answer"] = {"vector": base64.b64encode(vector).decode()}
        op.bulk_insert(calls, rows)
    op.drop_table("old_calls")
    op.create_index("calls_by_key", "calls", ["key"], unique=True)


def _type_details() -> None:
    """Every value in them was a string."""
    agenda, dumped = _reflected("agenda"), "conversation grounds purse earlier errands unpriced"
    for rows in _batches(agenda, "id"):
        for row in (row for row in rows if row["details"]):
            old = row["details"]
            new = {k: json.loads(v) if k in dumped.split() else v for k, v in old.items()}
            if row["kind"] == "change":
                new["path"] = row["subject"]
            elif row["kind"] == "converse":
                pair = row["resident"], row["subject"]
                new["stances"] = {name: new.pop(f"stance of {name}", "neutral") for name in pair}
            elif "earlier" in new:
                speakers = new["player"], row["resident"]
                said = (zip(speakers, exchange, strict=True) for exchange in new.pop("earlier"))
                lines = [{"speaker": s, "words": words} for pair in said for s, words in pair]
                new["talk"] = {"lines": [line for line in lines if line["words"]]}
                # Only plain talk was thought over, as possible news.
                new["intent"] = "news" if row["kind"] == "mull" else ""
            if new != old:
                op.execute(agenda.update().filter_by(id=row["id"]).values(details=new))


def _packed(floats: bytes) -> bytes:
    return pack(np.frombuffer(floats, "<f4"))


def _pack_vectors() -> None:
    driver = op.get_bind().connection.driver_connection
    assert driver is not None
    driver.create_function("packed", 1, _packed)
    op.execute("UPDATE memories SET vector = packed(vector)")


def _count_times_in_microseconds() -> None:
    inspector = sa.inspect(op.get_bind())
    for table in inspector.get_table_names():
        for column in inspector.get_columns(table):
            if isinstance(column["type"], sa.DateTime):
                name = f'"{column["name"]}"'
                count = f"strftime('%s', substr({name}, 1, 19)) * 1000000 + substr({name}, 21)"
                op.execute(f"UPDATE {table} SET {name} = {count}")
