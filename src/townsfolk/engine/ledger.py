"""The record of every request. Each is committed as it ends, apart from the town's history."""

from __future__ import annotations

import uuid
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, Executable, bindparam, select

from townsfolk.models.base import Answer
from townsfolk.store import file, tables
from townsfolk.store.address import Address

_RECORDED = select(tables.calls.c.answer).where(tables.calls.c.key == bindparam("key"))


class Ledger:
    def __init__(self, path: Address, connection: Connection, start: datetime) -> None:
        self.tokens = 0
        self.cost_by_task: dict[str, float] = {}
        """Of this command alone, like `tokens`."""
        self._path, self._connection, self._start = path, connection, start

    def recorded(self, key: str) -> dict[str, str] | None:
        answer: dict[str, str] | None = self._connection.scalar(_RECORDED, {"key": key})
        self._connection.rollback()
        return answer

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
        row: dict[str, Any] = {"key": key, "time": now or self._start, "resident": resident}
        row |= {"task": task, "model": model, "prompt": prompt, "answer": answer.values}
        counts = ("input_tokens", "cached_tokens", "output_tokens", "cost_usd")
        self._write(tables.calls.insert(), row | {name: getattr(answer, name) for name in counts})
        self.tokens += answer.input_tokens + answer.output_tokens
        if answer.cost_usd:
            self.cost_by_task[task] = self.cost_by_task.get(task, 0.0) + answer.cost_usd

    def record_failure(self, task: str, model: str, trouble: str) -> None:
        """Only the kind of trouble is kept, never the server's words."""
        self._write(tables.failures.insert(), {"task": task, "model": model, "trouble": trouble})

    def set_aside(self, keys: list[str]) -> None:
        """Keep these answers on the bill, but let their questions be asked again."""
        rekey = tables.calls.update().where(tables.calls.c.key == bindparam("old"))
        self._write(rekey, [{"old": key, "key": f"{key}-{uuid.uuid4().hex}"} for key in keys])

    def _write(self, statement: Executable, rows: Any) -> None:
        with file.explained(self._path):
            self._connection.rollback()
            with self._connection.begin():
                self._connection.execute(statement, rows)
