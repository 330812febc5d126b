"""The clock: it jumps to the next thing due, and waits only for a thought that is late."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from townsfolk.engine.host import Host
from townsfolk.errors import StoppedError
from townsfolk.mind.thought import Outcome

# Answers are saved as they arrive, so a crash loses only this much of the engine's own work.
_SAVE_EVERY_SECONDS = 0.25


@dataclass(frozen=True)
class Progress:
    """How far a run has come. Everything in it has been saved."""

    time: datetime
    until: datetime
    calls: int
    """Of this run, like the tokens and the cost."""
    tokens: int
    cost_by_task: dict[str, float]
    """In dollars, where the price is known."""
    happenings: tuple[tuple[datetime, str], ...]
    """What residents have done and said since the last report."""


async def live(host: Host, until: datetime, report: Callable[[Progress], None]) -> None:
    sim = host.sim
    thinking, saved_step, next_save = sim.thinking, -1, 0.0

    def save() -> float:
        nonlocal saved_step
        if sim.journal.step != saved_step or sim.now == until:
            sim.journal.commit()
            saved_step = sim.journal.step
        happenings, sim.happenings = tuple(sim.happenings), []
        calls, ledger = thinking.asker.roster.budget.calls, thinking.asker.ledger
        report(
            Progress(sim.now, until, calls, ledger.tokens, dict(ledger.cost_by_task), happenings)
        )
        return time.monotonic() + _SAVE_EVERY_SECONDS

    async def wait_for(*tasks: asyncio.Future[Outcome]) -> bool:
        """False if something came in from outside first, and may have changed what is due."""
        nonlocal next_save
        while unfinished := [task for task in tasks if not task.done()]:
            if host.waiting:
                await host.let_in(save)
                return False
            await asyncio.wait(unfinished, timeout=_SAVE_EVERY_SECONDS)
            if time.monotonic() > next_save:
                next_save = save()
        for task in tasks:
            task.result()
        return True

    try:
        next_save = save()
        while True:
            if (due := sim.agenda.first()) is None or due.time >= until:
                # Thoughts that land later are finished now, so the record never depends on timing.
                if await wait_for(*(begun.task for begun in thinking.under_way.values())):
                    break
            elif not due.is_thought or await wait_for(thinking.under_way[due.id].task):
                sim.take_step(due)
            if time.monotonic() > next_save:
                next_save = save()
                await asyncio.sleep(0)
            await host.let_in(save)
        sim.journal.now = until
        save()
    except (StoppedError, asyncio.CancelledError) as stop:
        await thinking.stop(at_once=isinstance(stop, asyncio.CancelledError))
        # A served embedder can fail in the middle of a step, which must then be left unsaved.
        if not sim.mid_step:
            save()
        raise
    finally:
        await host.close()
        await thinking.stop(at_once=True)
