"""Where everyone is, what state things are in, and the rules for changing either."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from townsfolk.world.doing import Doing, Manner
from townsfolk.world.paths import Paths
from townsfolk.world.places import IDLE, OUTDOORS, Atlas, Spot, Tile, distance, place_of


@dataclass(frozen=True)
class Body:
    spot: str
    """Where it stands or, during a walk, where it will."""
    action: Doing | None = None

    @property
    def manner(self) -> Manner | None:
        return self.action.manner if self.action else None

    @property
    def walking(self) -> bool:
        return self.manner == "walk"

    @property
    def gone(self) -> bool:
        return self.manner == "gone"

    @property
    def perceiving(self) -> bool:
        return self.manner not in (None, "walk", "sleep", "frozen", "gone")

    @property
    def approachable(self) -> bool:
        return self.manner in ("do", "attend", "wait")

    @property
    def place(self) -> str | None:
        """Where it is, unless on the way or away."""
        return None if self.manner in (None, "walk", "gone") else place_of(self.spot)


@dataclass(frozen=True)
class Sight:
    """What one resident can see from where it stands."""

    room: str
    people: dict[str, Body]
    """Nearest first."""
    things: dict[str, str]
    """The state of each, by path."""


class World:
    def __init__(
        self,
        atlas: Atlas,
        paths: Paths,
        bodies: dict[str, Body],
        states: dict[str, str],
        sight: int,
    ) -> None:
        self.atlas = atlas
        self.states = states
        """The things that have been changed, by path."""
        self.bodies: dict[str, Body] = {}
        self.paths = paths
        self._sight = sight
        self._in_room: defaultdict[str, set[str]] = defaultdict(set)
        self._seen_from: defaultdict[str, dict[Tile, list[str]]] = defaultdict(dict)
        """By room, until someone moves in it. In a crowd, each action makes everyone look."""
        for name, body in bodies.items():
            self.set_body(name, body)

    def rebuild(self, atlas: Atlas, paths: Paths) -> None:
        """With more places. Those that stood already are where they were."""
        self.atlas, self.paths = atlas, paths
        vars(self).pop("_public", None)

    def send_away(self, name: str, now: datetime) -> None:
        leaving = Doing("gone", "gone from town", OUTDOORS, now, now)
        self.set_body(name, Body(self.bodies[name].spot, leaving))

    def freeze(self, name: str, spot: str, now: datetime) -> None:
        spot = self.atlas[spot].path
        self.set_body(name, Body(spot, Doing("frozen", "frozen, with nobody near", spot, now, now)))

    def put(self, name: str, spot: str, activity: str, now: datetime, until: datetime) -> None:
        """At once and whatever the rules, for a game that says where someone is."""
        path = self.atlas[spot].path
        self.set_body(name, Body(path, Doing("do", activity, path, now, until)))

    def spot_of(self, name: str) -> Spot:
        return self.atlas[self.bodies[name].spot]

    def in_room(self, path: str) -> set[str]:
        """Those in the room that holds `path`, and those on their way to it."""
        return self._in_room[self.atlas[path].room_path]

    def in_place(self, name: str) -> set[str]:
        place = self.atlas.places[name]
        return set().union(*(self._in_room[Spot(place, room).room_path] for room in place.rooms))

    def beside(self, name: str) -> list[str]:
        """The others in the same place."""
        there = self.in_place(place) - {name} if (place := self.bodies[name].place) else ()
        return sorted(other for other in there if self.bodies[other].place)

    def near(self, name: str, among: set[str] | None = None) -> list[str]:
        """The others in the same room and within sight, nearest first."""
        seen = self._in_sight(self.spot_of(name))
        return [other for other in seen if other != name and (among is None or other in among)]

    def look(self, name: str) -> Sight:
        here = self.spot_of(name)
        things = (
            f"{here.room_path}/{thing.name}"
            for thing in here.room.things
            if distance(here.tile, thing.tile) <= self._sight
        )
        return Sight(
            here.room_path,
            {other: self.bodies[other] for other in self.near(name)},
            {path: self.states.get(path, IDLE) for path in things},
        )

    def present(self, path: str) -> list[str]:
        """Everyone in the room that holds `path`."""
        return sorted(name for name in self.in_room(path) if not self.bodies[name].walking)

    def passed(self, path: tuple[Tile, ...]) -> list[str]:
        """The public places that come into sight along a walk."""
        glances = path[:: max(1, self._sight // 2)]
        names, doors = self._public
        apart = np.abs(doors[:, None] - np.reshape(glances, (-1, 2))).max(axis=2)
        return [names[n] for n in np.flatnonzero((apart <= self._sight).any(axis=1))]

    @cached_property
    def _public(self) -> tuple[list[str], NDArray[np.int64]]:
        places = [place for place in self.atlas.places.values() if not place.private]
        return [p.name for p in places], np.reshape([p.rooms[0].tile for p in places], (-1, 2))

    def _in_sight(self, here: Spot) -> list[str]:
        known = self._seen_from[here.room_path]
        if here.tile not in known:
            apart = sorted(
                (distance(here.tile, self.spot_of(name).tile), name)
                for name in self._in_room[here.room_path]
                if not self.bodies[name].walking
            )
            known[here.tile] = [name for tiles, name in apart if tiles <= self._sight]
        return known[here.tile]

    def closing(self, name: str, spot: Spot, now: datetime) -> datetime:
        place = spot.place
        if place.hours is None or name in place.members:
            return datetime.max
        opens, closes = place.hours.current_or_next(now)
        return closes if opens <= now else now

    def set_body(self, name: str, body: Body) -> None:
        before, self.bodies[name] = self.bodies.get(name), body
        if before:
            if (before.spot, before.walking, before.gone) == (body.spot, body.walking, body.gone):
                return
            self._in_room[room := self.atlas[before.spot].room_path].discard(name)
            self._seen_from.pop(room, None)
        if not body.gone:
            self._in_room[room := self.atlas[body.spot].room_path].add(name)
            self._seen_from.pop(room, None)
