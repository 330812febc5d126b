"""A run in progress, as other threads of its process see it."""

from __future__ import annotations

import asyncio
import threading
from collections.abc import Awaitable, Callable, Coroutine
from concurrent.futures import Future
from typing import Any, TypeVar

from townsfolk.engine.simulation import Simulation
from townsfolk.errors import StoppedError
from townsfolk.store.address import Address

T = TypeVar("T")
HOSTS: dict[Address, Host] = {}


class Host:
    def __init__(self, path: Address, sim: Simulation) -> None:
        self.sim, self.thread = sim, threading.current_thread()
        self.gone = threading.Event()
        self.waiting: list[tuple[Callable[[Simulation], Awaitable[Any]], asyncio.Future[Any]]] = []
        """Changes to make before the next step."""
        self._loop = asyncio.get_running_loop()
        self._visits: set[Future[Any]] = set()
        self._door, self._open = threading.Lock(), True
        HOSTS[path.resolve()] = self

    def submit(self, visit: Coroutine[Any, Any, T]) -> Future[T]:
        """From any other thread. It is cancelled if the run ends first."""
        with self._door:
            if self._open:
                future = asyncio.run_coroutine_threadsafe(visit, self._loop)
                self._visits.add(future)
                future.add_done_callback(self._visits.discard)
                return future
        visit.close()
        future = Future()
        future.cancel()
        return future

    async def between_steps(self, act: Callable[[Simulation], Awaitable[T]]) -> T:
        done: asyncio.Future[T] = self._loop.create_future()
        self.waiting.append((act, done))
        return await done

    async def let_in(self, save: Callable[[], object]) -> None:
        """Make the changes that are waiting. Each is saved before its caller hears of it."""
        while self.waiting:
            act, done = self.waiting.pop(0)
            try:
                result = await act(self.sim)
                save()
                done.set_result(result)
            except BaseException as error:
                # It is on the agenda by now, so its caller must not try it again.
                done.set_exception(StoppedError(f"The run stopped, and goes on from this. {error}"))
                raise

    async def close(self) -> None:
        with self._door:
            self._open = False
        # A few turns of the loop carry finished visits' results back to their threads.
        for _ in range(5):
            await asyncio.sleep(0)
        for visit in list(self._visits):
            visit.cancel()


def leave(path: Address) -> None:
    host = HOSTS.get(path.resolve())
    if host and host.thread is threading.current_thread():
        del HOSTS[path.resolve()]
        host.gone.set()
