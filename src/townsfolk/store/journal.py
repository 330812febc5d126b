"""Writing history: changes gather here, and reach the file together or not at all."""

from __future__ import annotations

import dataclasses
from collections import defaultdict
from datetime import datetime
from typing import Any

from pydantic_core import to_json
from sqlalchemy import Connection, bindparam

from townsfolk.mind.decision import Decision
from townsfolk.mind.state import Mind, MindState
from townsfolk.scenario.town import Scenario
from townsfolk.society.books import Books
from townsfolk.society.deeds import Deed
from townsfolk.society.standing import Commonwealth, Standing
from townsfolk.store import tables, vectors
from townsfolk.world.world import Body

MIND_PARTS = tuple(field.name for field in dataclasses.fields(MindState))
STANDING_PARTS = tuple(field.name for field in dataclasses.fields(Standing))
THING_STATE, TOWN, COMMONWEALTH = "state", "town", "commonwealth"
_NO_STANDING, _NO_MIND = Standing(), (MindState(), 0)
# Made once, since a served game commits for every request.
_INSERTS = {name: table.insert() for name, table in tables.metadata.tables.items()}
_DONE = tables.agenda.update().where(tables.agenda.c.id == bindparam("entry"))
_PRESENT = tables.world.update()


class Journal:
    def __init__(self, connection: Connection, step: int, now: datetime) -> None:
        self.step, self.now = step, now
        self.connection = connection
        self.unsaved_deeds: list[Deed] = []
        self._rows: defaultdict[str, list[dict[str, Any]]] = defaultdict(list)
        self._done: list[dict[str, Any]] = []
        self._header: dict[str, int] = {}
        self._saved: dict[str, tuple[MindState, int]] = {}
        self._standings: dict[str, Standing] = {}
        self._commonwealth = Commonwealth()

    def add(self, table: str, /, **row: Any) -> None:
        self._rows[table].append({"step": self.step, "time": self.now, **row})

    def event(self, kind: str, /, **fields: object) -> None:
        self.add("events", kind=kind, fields=fields)

    def decision(self, decision: Decision, memory: int | None = None) -> None:
        """`memory` is the one that it left or judged."""
        shown = [memory.id for memory in decision.memories]
        self.add("decisions", **vars(decision) | {"memories": shown, "memory": memory})

    def thing(self, path: str, state: str) -> None:
        self.add("states", subject=path, part=THING_STATE, json=to_json(state).decode())

    def town(self, town: Scenario) -> None:
        """The scenario as it stands from this step on."""
        self.add("states", subject="", part=TOWN, json=to_json(town).decode())
        self._header["residents"] = sum(resident.left is None for resident in town.residents)

    def body(self, resident: str, body: Body) -> None:
        assert body.action
        row = vars(body.action).copy()
        row["time"], row["until"] = row.pop("start"), row.pop("end")
        self.add("actions", resident=resident, spot=body.spot, **row)

    def mark_saved(self, mind: Mind) -> None:
        self._saved[mind.name] = mind.state, mind.stream.last_id

    def mind(self, mind: Mind) -> None:
        """Add whatever has changed in it."""
        state, last = self._saved.get(mind.name, _NO_MIND)
        for row in mind.stream.rows_after(last):
            vector = vectors.pack(mind.stream.vectors[row])
            self.add("memories", vector=vector, **vars(mind.stream[row]))
        self._changes(mind.name, state, mind.state, MIND_PARTS)
        self.mark_saved(mind)

    def mark_books_saved(self, books: Books) -> None:
        self._standings, self._commonwealth = dict(books.people), books.town

    def books(self, books: Books) -> None:
        """Add whatever has changed in them, and the deeds that changed it."""
        for deed in books.fresh:
            self.add("deeds", **vars(deed))
        self.unsaved_deeds += books.fresh
        for name in books.changed:
            self._changes(
                name, self._standings.get(name, _NO_STANDING), books[name], STANDING_PARTS
            )
            self._standings[name] = books[name]
        if books.town is not self._commonwealth:
            self._commonwealth, json = books.town, to_json(books.town).decode()
            self.add("states", subject="", part=COMMONWEALTH, json=json)
        books.fresh.clear()
        books.changed.clear()

    def _changes(self, subject: str, old: object, new: object, parts: tuple[str, ...]) -> None:
        for part in parts if old is not new else ():
            before, value = getattr(old, part), getattr(new, part)
            if value is not before and value != before:
                self.add("states", subject=subject, part=part, json=to_json(value).decode())

    def done(self, agenda_id: int) -> None:
        """A thought that a live game postponed is recorded as due when it landed."""
        self._done.append({"entry": agenda_id, "done_step": self.step, "due": self.now})

    def commit(self) -> None:
        execute = self.connection.execute
        try:
            for table, rows in self._rows.items():
                execute(_INSERTS[table], rows)
            if self._done:
                execute(_DONE, self._done)
            execute(_PRESENT, {"step": self.step, "time": self.now, **self._header})
            self.connection.commit()
        except BaseException:
            self.connection.rollback()
            raise
        self._rows.clear()
        self._done.clear()
        self.unsaved_deeds.clear()
