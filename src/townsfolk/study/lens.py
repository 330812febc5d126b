"""A world as it was at any moment, for looking at and never for changing."""

from __future__ import annotations

import re
from collections.abc import Callable
from datetime import datetime, timedelta

from townsfolk.engine.attention import recollect
from townsfolk.errors import InputError
from townsfolk.mind.memory import Memory
from townsfolk.mind.state import Mind
from townsfolk.models.base import Vector
from townsfolk.models.own import Own
from townsfolk.runtime.startup import commons_of
from townsfolk.scenario.dates import parse_moment
from townsfolk.society.work import how_it_stands
from townsfolk.store import ledgers, past
from townsfolk.store.file import Connection
from townsfolk.store.records import Record, iso
from townsfolk.text import one_called
from townsfolk.world.clock import CLOCK, DAY, MINUTE, midnight, parse_clock

When = str | datetime | None


def _no_embedder(text: str) -> Vector:
    raise AssertionError("This lens was made without an embedder.")


class Lens:
    def __init__(
        self,
        connection: Connection,
        embed: Callable[[str], Vector] = _no_embedder,
        own: Own | None = None,
    ) -> None:
        self.connection, self._embeds = connection, embed is not _no_embedder
        self.header, self.town = past.header(connection), past.scenario(connection)
        self.commons = commons_of(connection, self.town, self.header.seed, embed, own)

    def moment(self, at: When) -> datetime:
        """A time within the world's history. A time of day alone means its latest occurrence."""
        start, now = self.header.start, self.header.time
        try:
            if isinstance(at, str) and re.fullmatch(CLOCK, at.strip(), re.IGNORECASE):
                moment = midnight(now) + parse_clock(at) * MINUTE
                moment -= DAY * (moment > now and moment - DAY >= start)
            else:
                moment = parse_moment(at) if isinstance(at, str) else at or now
        except ValueError as error:
            raise InputError(str(error)) from error
        if moment.tzinfo or not start <= moment <= now:
            raise InputError(
                f"{moment:%Y-%m-%d %H:%M%z} is outside this world's history, which runs from "
                f"{start:%Y-%m-%d %H:%M} to {now:%Y-%m-%d %H:%M}."
            )
        return moment

    def step(self, moment: datetime) -> int:
        now = moment == self.header.time
        return self.header.step if now else past.step_at(self.connection, moment)

    def mind_at(self, name: str, moment: datetime) -> Mind:
        """With whatever it came to remember in that very second."""
        latest = moment == self.header.time
        return self.mind(name, self.step(moment if latest else moment + timedelta.resolution))

    def mind(self, name: str, step: int) -> Mind:
        """A dormant resident is seen as it would be on waking, with its ledger recollected."""
        mind = past.mind(self.connection, self.commons, name, step)
        if mind.state.attention != "awake" and self._embeds:
            deeds = ledgers.concerning(self.connection, name, mind.state.awake_until_deed, step)
            recollect(mind, deeds[-1].time if deeds else self.header.time, deeds)
            books = ledgers.books(self.connection, self.town, step, only=name)
            mind.change(progress=how_it_stands(books, name))
        return mind

    def resident(self, name: str, living_here_at: datetime | None = None) -> str:
        found = self.commons.residents[one_called(name, self.commons.residents, "resident")]
        if living_here_at and found.joined and living_here_at < found.joined:
            raise InputError(f"{found.name} came to town only at {found.joined:%Y-%m-%d %H:%M}.")
        if living_here_at and found.left and living_here_at >= found.left:
            went = "died" if found.died else "left town"
            raise InputError(f"{found.name} {went} at {found.left:%Y-%m-%d %H:%M}.")
        return found.name

    def thing(self, path: str) -> str:
        spots = self.commons.atlas.spots
        return one_called(
            path, (p for p, spot in spots.items() if spot.thing and not spot.place.gone), "object"
        )

    def place(self, name: str) -> str:
        return one_called(name, self.commons.atlas.places, "place")


def shown(memory: Memory) -> Record:
    return {"id": memory.id, "text": memory.text, "time": iso(memory.time), "kind": memory.kind}
