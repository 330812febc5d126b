"""Answers that may be reused, read one at a time since an old world has very many."""

from __future__ import annotations

from sqlalchemy import Connection, bindparam, select

from townsfolk.store import history, tables
from townsfolk.store.journal import Journal

_SAVED = select(*tables.remembered.c["step", "answer"]).filter_by(digest=bindparam("digest"))


class Remembered:
    def __init__(self, connection: Connection) -> None:
        self._connection, self._any_saved = (
            connection,
            history.last_id(connection, "remembered") > 0,
        )
        self._known: dict[str, tuple[int, dict[str, str]] | None] = {}

    def as_of(self, digest: str, step: int) -> dict[str, str] | None:
        """Only one that had landed by `step`."""
        found = self._find(digest)
        return found[1] if found and found[0] <= step else None

    def add(self, answers: dict[str, dict[str, str]], journal: Journal) -> None:
        """The first answer to each question stands."""
        for digest in sorted(digest for digest in answers if not self._find(digest)):
            self._known[digest] = journal.step, answers[digest]
            journal.add("remembered", digest=digest, answer=answers[digest])

    def _find(self, digest: str) -> tuple[int, dict[str, str]] | None:
        if self._any_saved and digest not in self._known:
            row = self._connection.execute(_SAVED, {"digest": digest}).first()
            self._connection.rollback()
            self._known[digest] = (row.step, row.answer) if row else None
        return self._known.get(digest)
