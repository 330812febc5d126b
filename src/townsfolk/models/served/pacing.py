"""How hard to press a server, and how long to wait for it."""

from __future__ import annotations

import asyncio
import time
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from townsfolk.models.base import LISTENER
from townsfolk.models.served.errors import ProviderError

_FIRST_TIMEOUT, _SHORTEST_TIMEOUT = 60.0, 15.0


class Pace:
    """One more request at once for each success, and half as many when the server is crowded."""

    def __init__(self, most: int, timeout: float | None) -> None:
        self._most, self._timeout = most, timeout
        self._allowed, self._sent = min(most, 8), 0
        self._halved_at = self._paused_until = 0.0
        self._latencies: deque[float] = deque(maxlen=50)
        self._change = asyncio.Condition()

    @property
    def answered(self) -> bool:
        return bool(self._latencies)

    def timeout(self, stalls: int) -> float:
        # The first answers are short ones, and say little about the rest.
        least = _FIRST_TIMEOUT if len(self._latencies) < 10 else _SHORTEST_TIMEOUT
        usual = max(least, 8 * max(self._latencies, default=0))
        return self._timeout or usual * 2.0**stalls

    def pause_left(self) -> float:
        return self._paused_until - time.monotonic()

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        async with self._change:
            # A player who is waiting is not kept behind the town's own thoughts.
            await self._change.wait_for(lambda: self._sent < self._allowed or LISTENER.get())
            self._sent += 1
        try:
            yield
        finally:
            self._sent -= 1
            async with self._change:
                self._change.notify_all()

    def succeeded(self, began: float) -> None:
        self._latencies.append(time.monotonic() - began)
        self._allowed = min(self._most, self._allowed + 1)

    def failed(self, began: float, error: ProviderError) -> None:
        # Requests that were sent together and failed together are one sign, not many.
        if error.crowded and began > self._halved_at:
            self._allowed, self._halved_at = max(1, self._allowed // 2), time.monotonic()
        if error.wait:
            self._paused_until = max(self._paused_until, time.monotonic() + error.wait)
