"""One command's hold on a world: lock it, gather its models, and let it live."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator, Callable, Collection, Coroutine, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, asynccontextmanager, contextmanager, suppress
from datetime import datetime, timedelta
from typing import Any, TypeVar

from threadpoolctl import threadpool_limits

from townsfolk.engine import attention
from townsfolk.engine.asker import Asker
from townsfolk.engine.clock import Progress, live
from townsfolk.engine.host import Host, leave
from townsfolk.engine.simulation import Simulation
from townsfolk.engine.thoughts import THINKERS
from townsfolk.errors import InputError, TownsfolkError
from townsfolk.mind.tasks import check_task
from townsfolk.models.base import Embedder
from townsfolk.models.dummy import DummyEmbedder
from townsfolk.models.own import Own
from townsfolk.models.roster import Choice, Roster
from townsfolk.runtime import embedding
from townsfolk.runtime.estimate import estimates
from townsfolk.runtime.startup import revive
from townsfolk.scenario.dates import parse_moment
from townsfolk.scenario.town import Scenario
from townsfolk.store import embeddings, file, past
from townsfolk.store.address import Address
from townsfolk.store.call_log import Ledger
from townsfolk.store.file import Connection
from townsfolk.store.header import set_model
from townsfolk.world.clock import DAY, first_time_of_day, parse_span

T = TypeVar("T")
_LONGEST_RUN = 100 * 366 * DAY


async def run_to(
    path: Address,
    end: datetime,
    choice: Choice,
    notify: Callable[[str], None],
    report: Callable[[Progress], None],
) -> None:
    with writing(path) as connection:
        header = past.header(connection)
        if header.time < end:
            awake_days = header.residents * ((end - header.time) / DAY)
            async with holding(path, connection, choice, notify, awake_days) as host:
                attention.wake_everyone(host.sim)
                await live(host, end, report)
        elif choice.embedder or choice.own.embedder:
            async with gathered(path, connection, roster_of(connection, choice)) as asker:
                _embedder(connection, asker, notify)


async def advance_by(
    path: Address,
    span: timedelta,
    choice: Choice,
    notify: Callable[[str], None],
    report: Callable[[Progress], None],
) -> None:
    with writing(path) as connection:
        now = past.header(connection).time
        if (end := attention.end_of_advance(connection, now, span)) != now + span:
            notify(f"Going on with the advance that was interrupted, to {end:%Y-%m-%d %H:%M}.")
        if now < end:
            async with holding(path, connection, choice, notify) as host:
                attention.rest_everyone(host.sim, end)
                await live(host, end, report)


@asynccontextmanager
async def holding(
    path: Address,
    connection: Connection,
    choice: Choice,
    notify: Callable[[str], None],
    awake_days: float | None = None,
    held_back: Collection[str] = (),
) -> AsyncIterator[Host]:
    """Thoughts are `held_back` for the sake of players, who need a brisk model too."""
    async with gathered(path, connection, roster_of(connection, choice)) as asker:
        asker.roster.brisk = bool(held_back)
        for line in estimates(asker.roster, awake_days) if awake_days else ():
            notify(line)
        await asker.check_models()
        embedder = _embedder(connection, asker, notify)
        set_model(connection, asker.roster.default)
        yield Host(path, revive(connection, asker, embedder, held_back))


def check_revivable(path: Address, connection: Connection, asker: Asker) -> None:
    """Read all that reviving it would, and begin no thought. SQLite cannot tell a spoilt row."""
    _check_own_parts(path, connection, asker.roster.choice.own)
    try:
        revive(connection, asker, DummyEmbedder(), THINKERS.keys())
    except TownsfolkError:
        raise
    except Exception as error:
        raise InputError(f"{path}: this file is damaged ({type(error).__name__}).") from error


def revived_again(
    path: Address,
    connection: Connection,
    roster: Roster,
    notify: Callable[[str], None],
    held_back: Collection[str],
) -> Simulation:
    """From a store whose contents have been replaced, with the same models and the same budget."""
    asker = _asker(path, connection, roster)
    embedder = _embedder(connection, asker, notify)
    set_model(connection, roster.default)
    return revive(connection, asker, embedder, held_back)


@asynccontextmanager
async def gathered(path: Address, connection: Connection, roster: Roster) -> AsyncIterator[Asker]:
    """Answers and failures go on this world's ledger, and the roster is closed afterwards."""
    _check_own_parts(path, connection, roster.choice.own)
    try:
        yield _asker(path, connection, roster)
    finally:
        await roster.close()


def _asker(path: Address, connection: Connection, roster: Roster) -> Asker:
    ledger = Ledger(path, connection, past.header(connection).start)
    roster.budget.report_failure = ledger.record_failure
    return Asker(connection, roster, ledger)


def _check_own_parts(path: Address, connection: Connection, own: Own) -> None:
    header, given = past.header(connection), {kind.name for kind in own.actions}
    missing = [f"'{name}' (actions= or pursuits=)" for name in header.pursuits if name not in given]
    if header.scoring and own.scoring is None:
        missing.append("a scoring function (scoring=)")
    if missing:
        raise InputError(
            f"{path} was made with {' and '.join(missing)}, and a world keeps no code. To change "
            "it, open it from Python and give Town the same again. It can be read as it is."
        )


def _embedder(connection: Connection, asker: Asker, notify: Callable[[str], None]) -> Embedder:
    embedder = embedding.kept(connection, asker.roster.load_embedder(), asker.ledger)
    if embedder.name != past.header(connection).embedder:
        notify(f"Embedding every memory with {embedder.name}.")
        embeddings.embed_again(connection, embedder)
    return embedder


@contextmanager
def writing(path: Address) -> Iterator[Connection]:
    """Other threads wait for the host to leave, so it leaves only once the lock is free."""
    with ExitStack() as afterwards, file.writing(path) as connection:
        afterwards.callback(leave, path)
        yield connection


def roster_of(connection: Connection, choice: Choice) -> Roster:
    header = past.header(connection)
    return roster_for(past.scenario(connection), choice, header.model, header.embedder)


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
            text = until if isinstance(until, str) else until.isoformat(" ", "minutes")
            duration = (first_time_of_day(start, text) or parse_moment(text)) - start
        span = parse_span(duration) if isinstance(duration, str) else duration
    except ValueError as error:
        raise InputError(str(error)) from error
    span = DAY if span is None else span
    if not timedelta() <= span <= _LONGEST_RUN:
        raise InputError(f"A run must end within 100 years after the world starts, at {start}.")
    return start + span


def length_of(duration: str | timedelta) -> timedelta:
    try:
        span = parse_span(duration) if isinstance(duration, str) else duration
    except ValueError as error:
        raise InputError(str(error)) from error
    if not timedelta() <= span <= _LONGEST_RUN:
        raise InputError("Time can be advanced only forwards, and by at most 100 years.")
    return span


def run_to_completion(coroutine: Coroutine[Any, Any, T]) -> T:
    """Run it here or, in a notebook that has an event loop of its own, on another thread."""
    run: Callable[[Coroutine[Any, Any, T]], T] = asyncio.run
    with suppress(RuntimeError):
        asyncio.get_running_loop()
        run = _run_on_a_thread
    # The engine's matrices are small, so more threads only spin on cores that the model needs.
    with threadpool_limits(1, "blas"):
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
