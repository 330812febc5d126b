"""The one way to the model: an answer is recorded when it arrives, and never asked for again."""

from __future__ import annotations

import asyncio
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from sqlalchemy import Connection, bindparam, select

from townsfolk.errors import StoppedError
from townsfolk.models.base import Model, Prompt
from townsfolk.store import file, tables
from townsfolk.store.journal import Journal

_RECORDED = select(tables.calls.c.answer).where(tables.calls.c.key == bindparam("key"))


class Asker:
    def __init__(
        self, path: Path, connection: Connection, model: Model, max_calls: int | None
    ) -> None:
        self.calls = self.tokens = 0
        """Of this run alone."""
        self._path, self._connection, self._model = path, connection, model
        self._max_calls = max_calls
        self._started = 0
        self._in_flight: set[asyncio.Task[dict[str, str]]] = set()
        rows = connection.execute(select(tables.remembered))
        self._remembered = {row.digest: (row.step, row.answer) for row in rows}

    async def answer(
        self, key: str, resident: str, now: datetime, prompt: Prompt
    ) -> dict[str, str]:
        recorded: dict[str, str] | None = self._connection.scalar(_RECORDED, {"key": key})
        self._connection.rollback()
        if recorded is not None:
            return recorded
        if self._max_calls is not None and self._started >= self._max_calls:
            raise StoppedError(
                f"Reached the limit of {self._max_calls} calls. The world is saved: run the same "
                "command again, or with a higher --max-calls, to go on."
            )
        self._started += 1
        call = asyncio.create_task(self._call(key, resident, now, prompt))
        self._in_flight.add(call)
        call.add_done_callback(self._in_flight.discard)
        return await call

    async def finish(self) -> None:
        """Wait for the calls already sent, so that none is paid for and then lost."""
        await asyncio.gather(*self._in_flight, return_exceptions=True)

    def remembered(self, digest: str, step: int) -> dict[str, str] | None:
        learned, answer = self._remembered.get(digest, (step + 1, None))
        return answer if learned <= step else None

    def remember(self, answers: dict[str, dict[str, str]], journal: Journal) -> None:
        for digest in sorted(answers.keys() - self._remembered.keys()):
            self._remembered[digest] = journal.step, answers[digest]
            journal.add(tables.remembered, digest=digest, answer=answers[digest])

    async def _call(self, key: str, resident: str, now: datetime, prompt: Prompt) -> dict[str, str]:
        answer = await self._model.answer(prompt, int(key[:8], 16))
        row = {"key": key, "time": now, "resident": resident, "task": prompt.task}
        row |= {"model": self._model.name, "prompt": prompt.transcript(), "answer": answer.values}
        counts = ("input_tokens", "cached_tokens", "output_tokens", "cost_usd")
        row |= {name: getattr(answer, name) for name in counts}
        with file.explained(self._path), self._connection.begin():
            self._connection.execute(tables.calls.insert(), row)
        self.calls += 1
        self.tokens += answer.input_tokens + answer.output_tokens
        return answer.values


@dataclass(frozen=True)
class AsOf:
    """The asker as one thought sees it: it remembers only what was settled when that began."""

    asker: Asker
    step: int
    now: datetime

    async def answer(self, key: str, resident: str, prompt: Prompt) -> dict[str, str]:
        return await self.asker.answer(key, resident, self.now, prompt)

    def remembered(self, digest: str) -> dict[str, str] | None:
        return self.asker.remembered(digest, self.step)
