"""Hard limits on one command. A request is counted, at its worst cost, before it is sent."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass

from townsfolk.errors import LimitError, StoppedError
from townsfolk.models.base import Answer, Model, Prompt


@dataclass
class Bill:
    amount: float
    """The worst case, until whoever made the request knows better."""


class Budget:
    def __init__(self, max_calls: int | None = None, max_cost: float | None = None) -> None:
        self.calls = 0
        self.report_failure: Callable[[str, str, str], None] = lambda *_: None
        """Told the task, the model and the kind of trouble of each request that got no answer."""
        self._max_calls, self._max_cost = max_calls, max_cost
        self._committed = 0.0
        self._in_flight = 0
        self._stop: StoppedError | None = None
        self._halted, self._settled = asyncio.Event(), asyncio.Event()

    @asynccontextmanager
    async def call(self, worst_cost: float) -> AsyncIterator[Bill]:
        # Requests in flight nearly always cost less than their worst, and so make room.
        while self._in_flight and not self._affords(worst_cost) and not self._stop:
            self._settled.clear()
            await self._settled.wait()
        with self.call_now(worst_cost) as bill:
            yield bill

    @contextmanager
    def call_now(self, worst_cost: float) -> Iterator[Bill]:
        self._heed_stop()
        with self.halting():
            if self._max_calls is not None and self.calls >= self._max_calls:
                raise _limit(f"{self._max_calls} calls", "--max-calls", self.calls)
            if not self._affords(worst_cost):
                limit = f"${self._max_cost:g}, as the next call could cost ${worst_cost:.4f}"
                raise _limit(limit, "--max-cost", self.calls)
        self.calls += 1
        self._in_flight += 1
        self._committed += worst_cost
        bill = Bill(worst_cost)
        try:
            yield bill
        finally:
            self._in_flight -= 1
            self._committed += bill.amount - worst_cost
            self._settled.set()

    @contextmanager
    def halting(self) -> Iterator[None]:
        """A stop raised inside stops every later request too, for the same reason."""
        try:
            yield
        except StoppedError as stop:
            self._stop = self._stop or stop
            self._halted.set()
            raise

    async def rest(self, seconds: float) -> None:
        """Sleep, unless the command is stopping."""
        with suppress(TimeoutError):
            await asyncio.wait_for(self._halted.wait(), seconds)
        self._heed_stop()

    def _heed_stop(self) -> None:
        if self._stop:
            raise type(self._stop)(str(self._stop))

    def _affords(self, cost: float) -> bool:
        return self._max_cost is None or self._committed + cost <= self._max_cost


class Counted:
    """A model on this machine, held to the budget. Its calls cost nothing."""

    def __init__(self, model: Model, budget: Budget) -> None:
        self.name = model.name
        self._model, self._budget = model, budget

    async def answer(self, prompt: Prompt, seed: int) -> Answer:
        with self._budget.call_now(0.0):
            return await self._model.answer(prompt, seed)


def _limit(limit: str, flag: str, calls: int) -> StoppedError:
    again = "run the same command again, or" if calls else "run it"
    return LimitError(
        f"Reached the limit of {limit}. The world is saved: {again} with a higher {flag}, to go on."
    )
