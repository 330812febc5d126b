"""A town as one viewer has it: what it may ask, and how far the town has come."""

from __future__ import annotations

import zlib
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import Literal

from townsfolk.errors import InputError, StoppedError
from townsfolk.models.choose import is_served
from townsfolk.scenario.town import Scenario
from townsfolk.store import file, past
from townsfolk.store.records import Record
from townsfolk.town import Embedding, Models, Town


@dataclass
class Visit:
    town: Town
    models: Models = field(default_factory=Models)
    """What questions are answered with. Left empty, a run's own or else the world's last."""
    run: Literal["waking", "running"] | None = None
    """How far this process's own run of the town is, if it has one."""
    served: bool = False
    """Whether players can enter it."""
    speed: Callable[[], float] = lambda: 0
    """Of a served town: game seconds to each real one."""
    loads: Callable[[], int] = lambda: 0
    """How often a save has taken the place of its history."""
    holder_of: Callable[[str], str | None] = lambda _: None
    """The player whose token this is."""
    _at_rest: datetime | None = field(default=None, init=False)
    _edition: int = field(default=0, init=False)

    @property
    def embedding(self) -> Embedding:
        given = self.models
        return Embedding(embedder=given.get("embedder"), embedder_url=given.get("embedder_url"))

    @cached_property
    def scenario(self) -> Scenario:
        with file.reading(self.town.path) as connection:
            return past.scenario(connection)

    def resident(self, number: int) -> str:
        if not 0 <= number < len(self.scenario.residents):
            raise InputError(f"There is no resident {number}.")
        return self.scenario.residents[number].name

    def check_awake(self) -> None:
        # Until a run holds the world, taking hold of it here would make that run fail.
        if self.run == "waking":
            raise StoppedError("The town is still waking. Try again in a moment.")

    def present(self) -> Record:
        with file.reading(self.town.path) as connection:
            header = past.header(connection)
            if (edition := past.edition(connection)) != self._edition:
                self.scenario, self._edition = past.scenario(connection), edition
        identity = self.town.path.resolve(), header.seed, header.start, self.scenario.name
        return {
            # These tell a page that it has found another town, or that people or places have moved.
            "world": zlib.crc32(repr((*identity, self.loads())).encode()),
            "edition": edition,
            "time": header.time,
            "step": header.step,
            "settled": header.time,
            "served": self.served,
            "speed": self.speed(),
            "state": self.run or ("running" if self._moving(header.time) else "saved"),
            "dummy": header.model == "dummy",
            # For the commands that the page advises.
            "address": str(self.town.path),
            "model": header.model if is_served(header.model) else None,
        }

    def _moving(self, moment: datetime) -> bool:
        """Whether something else is running the town. A mere whisper holds it too, but stands."""
        if self._at_rest not in (None, moment) and file.has_writer(self.town.path):
            return True
        self._at_rest = moment
        return False
