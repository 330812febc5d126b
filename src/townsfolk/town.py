"""Town: the public face of a world."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import datetime, timedelta
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sqlalchemy import select

from townsfolk.errors import InputError
from townsfolk.store import file, records, tables
from townsfolk.text import suggestion, unaccented, words

if TYPE_CHECKING:
    from townsfolk.engine.running import Progress
    from townsfolk.models.base import Model

File = str | PathLike[str]
MAX_SEED = 2**31 - 1
_TERMS = ("recency", "importance", "relevance", "score")


class Town:
    """A world in a file. It holds nothing open between calls, so there is nothing to close."""

    def __init__(self, world: File) -> None:
        """Open a world that exists."""
        self.path = Path(world).expanduser()
        self._header()

    @classmethod
    def create(
        cls,
        world: File,
        scenario: File | None = None,
        *,
        seed: int = 0,
        model: str = "embedded",
        embedder: str | None = None,
        history: File | None = None,
        map: File | None = None,
        on_notice: Callable[[str], None] = lambda _: None,
    ) -> Town:
        """Make a world from a scenario, by default the shipped town. No file is overwritten."""
        from townsfolk.engine.founding import found
        from townsfolk.models.choose import (
            check_model_name,
            embedder_name,
            is_served,
            load_embedder,
            usual_embedder,
        )
        from townsfolk.scenario.sources import load_scenario

        check_model_name(model)
        embedder = embedder_name(embedder or usual_embedder(model))
        if is_served(embedder):
            raise InputError("A served embedder costs calls, so give it to `run`, with the budget.")
        if not 0 <= seed <= MAX_SEED:
            raise InputError(f"The seed must be from 0 to {MAX_SEED}, not {seed}.")
        town = load_scenario(scenario, history, map, on_notice)
        with file.creating(Path(world).expanduser()) as connection:
            found(connection, town, seed, model, load_embedder(embedder))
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
        task_models: Mapping[str, str] | None = None,
        base_url: str | None = None,
        embedder: str | None = None,
        embedder_url: str | None = None,
        max_calls: int | None = None,
        max_cost: float | None = None,
        prices: Mapping[str, tuple[float, float]] | None = None,
        timeout: float | None = None,
        on_notice: Callable[[str], None] = lambda _: None,
        on_progress: Callable[[Progress], None] = lambda _: None,
    ) -> None:
        """Live to `until`, or to `duration` after the world's start: by default, one day.

        Without `model`, the world goes on with the one that it last used, unless that was served.
        """
        from townsfolk.engine.command import end_of_run, run_to, run_to_completion
        from townsfolk.models.roster import Choice

        end = end_of_run(self._header().start, duration, until)
        choice = Choice(
            model=model,
            task_models=task_models or {},
            base_url=base_url,
            embedder=embedder,
            embedder_url=embedder_url,
            max_calls=max_calls,
            max_cost=max_cost,
            prices=prices or {},
            timeout=timeout,
        )
        run_to_completion(run_to(self.path, end, choice, on_notice, on_progress))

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

    def recall(
        self,
        name: str,
        query: str,
        top: int | None = None,
        *,
        embedder: str | None = None,
        embedder_url: str | None = None,
    ) -> list[dict[str, Any]]:
        """What `query` would bring to a resident's mind, best first. Looking changes nothing.

        A world with a served embedder needs that named again, since the query is sent to it.
        """
        from townsfolk.mind.retrieval import ranked
        from townsfolk.models.roster import Choice, Roster
        from townsfolk.store import past

        if not query.strip() or (top is not None and top < 1):
            raise InputError("Give a query of at least one word, and a top of at least 1.")
        with file.reading(self.path) as connection:
            header, town = past.header(connection), past.scenario(connection)
            residents = {resident.name: resident for resident in town.residents}
            resident = residents[_resident_called(name, residents)]
            stream = past.stream(connection, resident.name, header.step)
        choice = Choice("dummy", embedder=embedder, embedder_url=embedder_url)
        roster = Roster(choice, header.model, header.embedder, {})
        if roster.embedder != header.embedder:
            raise InputError(f"This world's memories were embedded by {header.embedder}.")
        weights = town.settings.retrieval
        vector = roster.load_embedder().embed(query)
        if len(stream) and len(vector) != stream.vectors.shape[1]:
            raise InputError(f"{roster.embedder} no longer gives vectors as wide as this world's.")
        best = ranked(stream, vector, header.time, weights)
        count = min(top or resident.top_k or weights.top_k, len(stream))
        return [
            {"id": found.memory.id, "text": found.memory.text}
            | {term: getattr(found, term) for term in _TERMS}
            | {"time": found.memory.time.isoformat(), "kind": found.memory.kind}
            for found in itertools.islice(best, count)
        ]

    def _header(self) -> Any:
        with file.reading(self.path) as connection:
            return connection.execute(select(tables.world)).one()


def _resident_called(name: str, names: Iterable[str]) -> str:
    """A whole name in any case, or a part that only one resident has."""
    names, said = list(names), words(unaccented(name))
    whole = [known for known in names if known.casefold() == name.strip().casefold()]
    found = whole or [
        known for known in names if said and set(said) <= set(words(unaccented(known)))
    ]
    if len(found) != 1:
        trouble = "More than one resident is" if found else "Nobody is"
        raise InputError(f"{trouble} called '{name}'. {suggestion(name, found or names)}")
    return found[0]
