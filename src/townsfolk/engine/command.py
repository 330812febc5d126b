"""One command's hold on a world: lock it, gather its models, and let it live."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, suppress
from datetime import datetime, timedelta
from typing import Any, TypeVar

from townsfolk.engine import embedding
from townsfolk.engine.asking import Asker
from townsfolk.engine.estimate import estimates
from townsfolk.engine.founding import revive
from townsfolk.engine.hosting import Host
from townsfolk.engine.ledger import Ledger
from townsfolk.engine.running import Progress, live
from townsfolk.errors import InputError
from townsfolk.mind.tasks import check_task
from townsfolk.models.roster import Choice, Roster
from townsfolk.scenario.dates import parse_moment
from townsfolk.scenario.town import Scenario
from townsfolk.store import file, past, tables
from townsfolk.store.address import Address
from townsfolk.world.clock import DAY, parse_span

T = TypeVar("T")
_LONGEST_RUN = 100 * 366 * DAY


async def run_to(
    path: Address,
    end: datetime,
    choice: Choice,
    notify: Callable[[str], None],
    report: Callable[[Progress], None],
) -> None:
    with ExitStack() as afterwards, file.writing(path) as connection:
        header = past.header(connection)
        if header.time >= end and choice.embedder is None:
            return
        roster = roster_for(past.scenario(connection), choice, header.model, header.embedder)
        ledger = Ledger(path, connection, header.start)
        roster.budget.report_failure = ledger.record_failure
        asker = Asker(connection, roster, ledger)
        try:
            if header.time < end:
                for line in estimates(roster, header.residents * ((end - header.time) / DAY)):
                    notify(line)
                await asker.check_models()
            embedder = embedding.kept(connection, roster.load_embedder(), ledger)
            if embedder.name != header.embedder:
                notify(f"Embedding every memory with {embedder.name}.")
                embedding.embed_again(connection, embedder)
            if header.time < end:
                connection.execute(tables.world.update().values(model=roster.default))
                host = Host(path, revive(connection, asker, embedder))
                afterwards.callback(host.leave)
                await live(host, end, report)
        finally:
            await roster.close()


def roster_for(town: Scenario, choice: Choice, last_model: str, last_embedder: str) -> Roster:
    try:
        for task in choice.task_models:
            check_task(task)
    except ValueError as error:
        raise InputError(f"--task-model: {error}") from error
    return Roster(choice, last_model, last_embedder, town.models)


def end_of_run(
    start: datetime, duration: str | timedelta | None, until: str | datetime | None
) -> datetime:
    if duration is not None and until is not None:
        raise InputError("Give either a length of time (--for) or an end (--until), not both.")
    try:
        if until is not None:
            end = parse_moment(until if isinstance(until, str) else until.isoformat(" ", "minutes"))
            duration = end - start
        span = parse_span(duration) if isinstance(duration, str) else duration
    except ValueError as error:
        raise InputError(str(error)) from error
    span = DAY if span is None else span
    if not timedelta() <= span <= _LONGEST_RUN:
        raise InputError(f"A run must end within 100 years after the world starts, at {start}.")
    return start + span


def run_to_completion(coroutine: Coroutine[Any, Any, T]) -> T:
    """Run it here or, in a notebook that has an event loop of its own, on another thread."""
    run: Callable[[Coroutine[Any, Any, T]], T] = asyncio.run
    with suppress(RuntimeError):
        asyncio.get_running_loop()
        run = _run_on_a_thread
    return run(coroutine)


def _run_on_a_thread(coroutine: Coroutine[Any, Any, T]) -> T:
    loop = asyncio.new_event_loop()
    task = loop.create_task(coroutine)
    with ThreadPoolExecutor(1) as thread:
        outcome = thread.submit(loop.run_until_complete, task)
        try:
            return outcome.result()
        except KeyboardInterrupt:
            loop.call_soon_threadsafe(task.cancel)
            raise
        finally:
            wait([outcome])
            loop.close()
