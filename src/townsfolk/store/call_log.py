"""The record of every request. Each is committed as it ends, apart from the town's history."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from townsfolk.models.base import Answer
from townsfolk.store import calls, file
from townsfolk.store.address import Address
from townsfolk.store.file import Connection


class Ledger:
    def __init__(self, path: Address, connection: Connection, start: datetime) -> None:
        self.tokens = 0
        self.cost_by_task: dict[str, float] = {}
        """Of this command alone, like `tokens`."""
        self._path, self._connection, self._start = path, connection, start
        self._calls = calls.CallWriter(connection)

    def recorded(self, key: str) -> Answer | None:
        found = calls.answer_to(self._connection, key)
        self._connection.rollback()
        return Answer(found.answer, odds=found.odds) if found else None

    def record(
        self,
        key: str,
        task: str,
        model: str,
        prompt: str,
        answer: Answer,
        resident: str = "",
        now: datetime | None = None,
    ) -> None:
        what = key, now or self._start, resident, task, model, prompt, answer.values
        cost = answer.input_tokens, answer.cached_tokens, answer.output_tokens, answer.cost_usd
        with self._writing():
            self._calls.add(calls.Call(*what, *cost, answer.odds), commit=True)
        self.tokens += answer.input_tokens + answer.output_tokens
        if answer.cost_usd:
            self.cost_by_task[task] = self.cost_by_task.get(task, 0.0) + answer.cost_usd

    def record_failure(self, task: str, model: str, trouble: str) -> None:
        """Only the kind of trouble is kept, never the server's words."""
        with self._writing():
            calls.add_failure(self._connection, task, model, trouble)

    def set_aside(self, keys: list[str]) -> None:
        """Keep these answers on the bill, but let their questions be asked again."""
        with self._writing():
            calls.set_aside(self._connection, keys)

    @contextmanager
    def _writing(self) -> Iterator[None]:
        with file.explained(self._path), file.unsynced(self._connection):
            try:
                yield
                self._connection.commit()
            finally:
                self._connection.rollback()
