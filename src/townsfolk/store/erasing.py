"""Taking private rows out of a world, and mending whatever pointed to them."""

from __future__ import annotations

import itertools
import json
import uuid
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from pydantic_core import to_json
from sqlalchemy import Column, Connection, Delete, Row, Update, select

from townsfolk.store import calls, tables
from townsfolk.store.provenance import WORDED_PARTS, Private

WITHHELD = "[withheld]"
"""Stands for a line. The page knows it."""
BUSY = "keeping busy"
"""Stands for an activity. Plans go on from it, and onlookers remember it."""
_AT_ONCE = 500


def erase(connection: Connection, private: Private) -> dict[str, int]:
    """Within the caller's transaction. Returns how many lines, memories and calls went."""

    def change(statement: Update | Delete, column: Column[Any], among: Iterable[Any]) -> int:
        waiting, count = iter(among), 0
        while some := list(itertools.islice(waiting, _AT_ONCE)):
            count += connection.execute(statement.where(column.in_(some))).rowcount
        return count

    said, memories, actions = tables.utterances, tables.memories, tables.actions
    silenced = said.update().where(said.c.text != WITHHELD).values(text=WITHHELD)
    counts = {
        "lines": change(silenced, said.c.id, private.utterances),
        "memories": change(memories.delete(), memories.c.id, private.memories),
        "calls": _erase_calls(connection, private),
    }
    change(actions.update().values(activity=BUSY), actions.c.activity, private.texts)
    change(actions.update().values(because=None), actions.c.because, private.memories)
    change(tables.events.delete(), tables.events.c.id, private.events)
    change(tables.agenda.delete(), tables.agenda.c.id, private.spoken_to)
    change(tables.decisions.delete(), tables.decisions.c.step, private.steps)
    change(tables.decisions.delete(), tables.decisions.c.memory, private.memories)
    change(tables.remembered.delete(), tables.remembered.c.step, private.steps)

    def left(ids: list[int]) -> list[int]:
        return [id for id in ids if id not in private.memories]

    _mend(connection, memories.c.evidence, lambda row: left(row.evidence))
    _mend(connection, tables.decisions.c.memories, lambda row: left(row.memories))
    _mend(connection, tables.retrievals.c.memories, lambda row: left(row.memories))
    _mend(connection, tables.agenda.c.details, lambda row: _details(row.details, private))
    _mend(connection, tables.feed.c.fields, lambda row: _told(row, private), "kind", "step")
    _mend(connection, tables.states.c.json, lambda row: _state(row, private), "part")
    return counts


def _mend(
    connection: Connection, column: Column[Any], mended: Callable[[Row[Any]], Any], *read: str
) -> None:
    table = column.table
    query = select(*(table.c[name] for name in ("id", column.name, *read)))
    changes = [(row.id, new) for row in connection.execute(query) if (new := mended(row)) != row[1]]
    for id, new in changes:
        connection.execute(table.update().where(table.c.id == id).values({column: new}))


def _erase_calls(connection: Connection, private: Private) -> int:
    """Each stays on the bill. Its key goes too, being a digest of its prompt."""
    # An embedding has no resident or time to trace it by, so only those of memories are kept.
    remembered = set(connection.scalars(select(tables.memories.c.text)))
    blanks = [
        replace(call, prompt="", answer={}, odds={})
        for call in calls.read(connection)
        if call.prompt
        if call.key in private.calls or (call.task == "embedding" and call.prompt not in remembered)
    ]
    calls.rewrite(connection, blanks)
    for call in blanks:
        rekey = tables.calls.update().where(tables.calls.c.key == call.key)
        connection.execute(rekey.values(key=uuid.uuid4().hex))
    return len(blanks)


def _details(details: dict[str, Any], private: Private) -> dict[str, Any]:
    """Of a thought: what its resident was doing, and what was said earlier in the same talk."""
    mended = details | {name: BUSY for name, text in details.items() if str(text) in private.texts}
    if details.get("notice", {}).get("about") in private.texts:
        mended["notice"] = details["notice"] | {"about": WITHHELD}
    if details.get("because") in private.memories:
        mended["because"] = None
    if "talk" in details and details["conversation"] in private.conversations:
        mended["talk"] = {}
    return mended


def _told(event: Row[Any], private: Private) -> Any:
    """It keeps its place, since games hold cursors into the feed."""
    fields = event.fields
    replied = event.kind == "reply" and event.step in private.steps
    if replied or (event.kind == "said" and fields["who"] in private.players):
        return fields | {"text": WITHHELD}
    return fields | {"activity": BUSY} if fields.get("activity") in private.texts else fields


def _state(row: Row[Any], private: Private) -> Any:
    if row.part not in (*WORDED_PARTS, "noticed", "reckoned"):
        return row.json
    value, texts = json.loads(row.json), private.texts
    kept: object
    if row.part == "summary":
        kept = "" if value in texts else value
    elif row.part in ("new_goals", "reckoned"):
        kept = [text for text in value if text not in texts]
    elif row.part == "noticed":
        kept = {name: seen for name, seen in value.items() if seen[0] not in texts}
    elif row.part in ("plan", "revisions"):
        kept = _entries(value, private)
    else:
        kept = [item for item in value if not _is_private(item, private)]
    return row.json if kept == value else to_json(kept).decode()


def _entries(entries: list[Any], private: Private) -> list[Any]:
    return [
        entry
        | {
            "activity": BUSY if entry["activity"] in private.texts else entry["activity"],
            "memory": None if entry["memory"] in private.memories else entry["memory"],
            "parts": _entries(entry["parts"], private),
        }
        for entry in entries
    ]


def _is_private(item: dict[str, Any], private: Private) -> bool:
    """A topic or an appointment."""
    return (
        item["memory"] in private.memories
        or item.get("text", item.get("title")) in private.texts
        or (bool(item.get("occasion")) and _is_private(item["occasion"], private))
    )
