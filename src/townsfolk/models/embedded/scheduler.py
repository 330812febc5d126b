"""Which answers the model works on now: a player's first, and then as many others as fit."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Coroutine
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from townsfolk.models.base import Answer
from townsfolk.models.embedded.backend import Backend

# Prompts that open with the same this-many tokens wait for the first to put them in the cache.
SHARED_OPENING = 64


@dataclass(eq=False)
class Job:
    opening: tuple[int, ...]
    size: int
    """The most tokens that it can come to."""
    urgent: bool
    work: Callable[[], Coroutine[Any, Any, Answer]]
    """Is called again if it had to make way."""
    result: asyncio.Future[Answer] = field(default_factory=asyncio.Future)


class Scheduler:
    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        self._waiting: list[Job] = []
        self._running: dict[Job, asyncio.Task[Answer]] = {}

    async def run(self, job: Job) -> Answer:
        self._waiting.append(job)
        self.admit()
        try:
            return await job.result
        finally:
            if job in self._waiting:
                self._waiting.remove(job)
            if task := self._running.pop(job, None):
                task.cancel()
            self.admit()

    def admit(self) -> None:
        """Start whatever can start. It is worth calling whenever the cache has grown."""
        if urgent := any(job.urgent for job in (*self._waiting, *self._running)):
            # The rest go back to the head of the queue. What they had read stays in the cache.
            self._waiting[:0] = others = [job for job in self._running if not job.urgent]
            for job in others:
                self._running.pop(job).cancel()
        for job in [job for job in self._waiting if job.urgent == urgent]:
            if not self._has_room_for(job):
                return
            if not self._would_read_twice(job):
                self._waiting.remove(job)
                self._running[job] = task = asyncio.create_task(job.work())
                task.add_done_callback(partial(_settle, job))

    def _has_room_for(self, job: Job) -> bool:
        """Those that are running must never push each other out of the cache."""
        size = job.size + sum(other.size for other in self._running)
        fits = len(self._running) < self._backend.slots and size <= self._backend.room
        return fits or not self._running

    def _would_read_twice(self, job: Job) -> bool:
        in_use = any(other.opening == job.opening for other in self._running)
        long = len(job.opening) == SHARED_OPENING
        return long and in_use and not self._backend.can_share(list(job.opening))


def _settle(job: Job, task: asyncio.Task[Answer]) -> None:
    if task.cancelled() or job.result.done():
        return
    if error := task.exception():
        job.result.set_exception(error)
    else:
        job.result.set_result(task.result())
