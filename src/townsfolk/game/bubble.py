"""The residents around the players, who are awake in a served game."""

from __future__ import annotations

from datetime import datetime
from functools import cache

import numpy as np

from townsfolk.engine import attention
from townsfolk.engine.simulation import Simulation
from townsfolk.world.clock import MINUTE
from townsfolk.world.places import place_of

LINGERING = 30 * MINUTE
"""How long a resident stays awake once no player is near it or dealing with it."""
_AT_ONCE = 2
"""Waking reads a ledger, and a crowd of them at once would hold up the players' requests."""


class Bubble:
    def __init__(self, sim: Simulation) -> None:
        self._sim = sim
        self._watched: dict[str, None] = {}
        self._needed: dict[str, datetime] = {}
        self.survey_places()

    def survey_places(self) -> None:
        places = self._sim.world.atlas.places.values()
        self._names = [place.name for place in places]
        self._tiles = np.array([place.rooms[0].tile for place in places])
        self._around = cache(self._places_around)

    def watches(self, name: str) -> bool:
        return place_of(self._sim.world.bodies[name].spot) in self._watched

    def take_in(self, name: str) -> None:
        self._needed[name] = self._sim.now
        attention.wake(self._sim, name)

    def follow(self, players: list[str]) -> None:
        sim, world = self._sim, self._sim.world
        own = dict.fromkeys(place_of(world.bodies[player].spot) for player in players)
        self._watched = own | dict.fromkeys(near for place in own for near in self._around(place))
        self._needed |= dict.fromkeys(filter(self.watches, sim.awake), sim.now)
        idle = [n for n in sim.awake if sim.now - self._needed.get(n, datetime.min) > LINGERING]
        room = min(_AT_ONCE, sim.books.charter.most_awake - len(sim.awake) + len(idle))
        waking: list[str] = []
        for place in self._watched:
            if len(waking) >= room:
                break
            waking += sorted(world.in_place(place) - sim.awake - sim.commons.players)
        if idle or waking:
            with sim.step():
                for name in sorted(idle):
                    attention.rest(sim, name)
                    self._needed.pop(name, None)
                for name in waking[:room]:
                    self.take_in(name)

    def _places_around(self, name: str) -> list[str]:
        """Nearest first."""
        tile = self._sim.world.atlas[name].tile
        far = np.abs(self._tiles - tile).max(axis=1)
        near = np.flatnonzero(far <= self._sim.commons.settings.sight)
        return [self._names[n] for n in near[np.argsort(far[near], kind="stable")]]
