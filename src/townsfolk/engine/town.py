"""Town: the public face of a world."""

from __future__ import annotations

import asyncio
import itertools
from collections.abc import Callable, Coroutine, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from datetime import datetime, timedelta
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sqlalchemy import select

from townsfolk.errors import InputError
from townsfolk.store import file, records, tables
from townsfolk.text import suggestion, words
from townsfolk.world.clock import DAY, parse_span

if TYPE_CHECKING:
    from townsfolk.engine.running import Progress
    from townsfolk.models.base import Model

File = str | PathLike[str]
MAX_SEED = 2**31 - 1
_LONGEST_RUN = 100 * 366 * DAY


class Town:
    """A world in a file. It holds nothing open between calls, so there is nothing to close."""

    def __init__(self, world: File) -> None:
        """Open a world that exists."""
        self.path = Path(world).expanduser()
        self._model: Model | None = None
        self._header()

    @classmethod
    def create(
        cls,
        world: File,
        scenario: File | None = None,
        *,
        seed: int = 0,
        model: str = "embedded",
        history: File | None = None,
        map: File | None = None,
        on_notice: Callable[[str], None] = lambda _: None,
    ) -> Town:
        """Make a world from a scenario, by default the shipped town. No file is overwritten."""
        from townsfolk.engine.founding import found
        from townsfolk.models.choose import check_model_name, embedder_for
        from townsfolk.scenario.sources import load_scenario

        check_model_name(model)
        if not 0 <= seed <= MAX_SEED:
            raise InputError(f"The seed must be from 0 to {MAX_SEED}, not {seed}.")
        town = load_scenario(scenario, history, map, on_notice)
        with file.creating(Path(world).expanduser()) as connection:
            found(connection, town, seed, model, embedder_for(model))
        return cls(world)

    @property
    def time(self) -> datetime:
        """The world's present."""
        moment: datetime = self._header().time
        return moment

    def run(
        self,
        duration: str | timedelta | None = None,
        *,
        until: str | datetime | None = None,
        model: str | Model | None = None,
        max_calls: int | None = None,
        on_progress: Callable[[Progress], None] = lambda _: None,
    ) -> None:
        """Live to `until`, or to `duration` after the world's start: by default, one day.

        Without `model`, the world goes on with the one that it last used.
        """
        from townsfolk.engine.asking import Asker
        from townsfolk.engine.founding import revive
        from townsfolk.engine.running import live
        from townsfolk.models.choose import load_embedder

        end = end_of_run(self._header().start, duration, until)

        async def living() -> None:
            with file.writing(self.path) as connection:
                header = connection.execute(select(tables.world)).one()
                if header.time >= end:
                    return
                chosen = self._load(model or header.model)
                connection.execute(tables.world.update().values(model=chosen.name))
                asker = Asker(self.path, connection, chosen, max_calls)
                life = revive(connection, asker, load_embedder(header.embedder))
                await live(life, end, on_progress)

        _run_to_end(living())

    def stats(self) -> dict[str, Any]:
        """How far the world has come, and what its model calls have cost."""
        with file.reading(self.path) as connection:
            return records.stats(connection)

    def export(self, table: str) -> Iterator[dict[str, Any]]:
        """The records of residents, actions, utterances, memories, calls or events."""
        if table not in records.EXPORTS:
            raise InputError(f"There is no table '{table}'. {suggestion(table, records.EXPORTS)}")

        def rows() -> Iterator[dict[str, Any]]:
            with file.reading(self.path) as connection:
                yield from records.EXPORTS[table](connection)

        return rows()

    def recall(self, name: str, query: str, top: int | None = None) -> list[dict[str, Any]]:
        """What `query` would bring to a resident's mind, best first. Looking changes nothing."""
        from townsfolk.mind.retrieval import ranked
        from townsfolk.models.choose import load_embedder
        from townsfolk.store import past

        if not query.strip() or (top is not None and top < 1):
            raise InputError("Give a query of at least one word, and a top of at least 1.")
        with file.reading(self.path) as connection:
            header, town = past.header(connection), past.scenario(connection)
            residents = {resident.name: resident for resident in town.residents}
            resident = residents[_resident_called(name, residents)]
            stream = past.stream(connection, resident.name, header.step)
        weights = town.settings.retrieval
        best = ranked(stream, load_embedder(header.embedder).embed(query), header.time, weights)
        return [
            {"id": found.memory.id, "text": found.memory.text}
            | {
                term: getattr(found, term)
                for term in ("recency", "importance", "relevance", "score")
            }
            | {"time": found.memory.time.isoformat(), "kind": found.memory.kind}
            for found in itertools.islice(
                best, min(top or resident.top_k or weights.top_k, len(stream))
            )
        ]

    def _header(self) -> Any:
        with file.reading(self.path) as connection:
            return connection.execute(select(tables.world)).one()

    def _load(self, model: str | Model) -> Model:
        from townsfolk.models.choose import load_model

        if not isinstance(model, str):
            self._model = model
        elif self._model is None or self._model.name != model:
            self._model = None  # Two models may not fit in memory at once.
            self._model = load_model(model)
        return self._model


def end_of_run(
    start: datetime, duration: str | timedelta | None, until: str | datetime | None
) -> datetime:
    from townsfolk.scenario.dates import parse_moment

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


def _resident_called(name: str, names: Iterable[str]) -> str:
    """A whole name in any case, or a part that only one resident has."""
    names, said = list(names), words(name)
    whole = [known for known in names if known.casefold() == name.strip().casefold()]
    found = whole or [known for known in names if said and set(said) <= set(words(known))]
    if len(found) != 1:
        trouble = "More than one resident is" if found else "Nobody is"
        raise InputError(f"{trouble} called '{name}'. {suggestion(name, found or names)}")
    return found[0]


def _run_to_end(coroutine: Coroutine[Any, Any, None]) -> None:
    """Run it here or, in a notebook that has an event loop of its own, on another thread."""
    run: Callable[[Coroutine[Any, Any, None]], None] = asyncio.run
    with suppress(RuntimeError):
        asyncio.get_running_loop()
        run = _run_on_a_thread
    run(coroutine)


def _run_on_a_thread(coroutine: Coroutine[Any, Any, None]) -> None:
    loop = asyncio.new_event_loop()
    task = loop.create_task(coroutine)
    with ThreadPoolExecutor(1) as thread:
        outcome = thread.submit(loop.run_until_complete, task)
        try:
            outcome.result()
        except KeyboardInterrupt:
            loop.call_soon_threadsafe(task.cancel)
            raise
        finally:
            wait([outcome])
            loop.close()
