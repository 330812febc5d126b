"""Where everyone is, what state things are in, and the rules for changing either."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from townsfolk.world.intents import Action, Do, Refusal, Talk, Travel
from townsfolk.world.paths import Paths
from townsfolk.world.places import IDLE, OUTDOORS, Atlas, Place, Spot, Tile, distance

STEP = timedelta(seconds=4)
"""The time to cross one tile."""
_LONGEST_REPORTED_WALK = timedelta(hours=1)


@dataclass(frozen=True)
class Body:
    spot: str
    """Where it stands or, during a walk, where it will."""
    action: Action | None = None

    @property
    def walking(self) -> bool:
        return self.action is not None and self.action.manner == "walk"

    @property
    def attending(self) -> bool:
        return self.action is not None and self.action.manner == "attend"

    @property
    def perceiving(self) -> bool:
        return self.action is not None and self.action.manner not in (
            "walk",
            "sleep",
            "frozen",
            "gone",
        )

    @property
    def gone(self) -> bool:
        return self.action is not None and self.action.manner == "gone"

    @property
    def approachable(self) -> bool:
        return self.action is not None and self.action.manner in ("do", "attend", "wait")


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
        self._paths = paths
        self._sight = sight
        self._in_room: defaultdict[str, set[str]] = defaultdict(set)
        self._seen_from: defaultdict[str, dict[Tile, list[str]]] = defaultdict(dict)
        """By room, until someone moves in it. In a crowd, each action makes everyone look."""
        for name, body in bodies.items():
            self._put(name, body)

    def do(self, name: str, intent: Do, now: datetime, travel: Travel = "path") -> Action | Refusal:
        here, there = self.spot_of(name), self.atlas[intent.place]
        place = there.place
        path = self._paths.between(here.tile, there.tile) if travel == "path" else ()
        if path is None:
            return Refusal("unreachable", f"I could find no way to {place.name}.")
        elsewhere = place is not here.place
        tiles = len(path) or 1 + sum(abs(a - b) for a, b in zip(here.tile, there.tile, strict=True))
        arrival = now + tiles * STEP if elsewhere else now
        invited = intent.manner == "attend" and self._has_host(place)
        if not (invited or place.open_to(name, arrival)):
            return Refusal("closed", f"{place.name} was closed.")
        # There is always room in one's own bedroom, so a refused resident has somewhere to go.
        retreating = name in there.room.owners and intent.manner in ("wait", "sleep")
        if not retreating and (refusal := self._crowding(name, there)):
            return refusal
        if elsewhere:
            going = f"walking to {place.name}"
            arrival = now + _LONGEST_REPORTED_WALK if travel == "reported" else arrival
            action = Action(
                "walk", going, OUTDOORS, now, arrival, because=intent.because, path=path
            )
        else:
            action = Action(
                intent.manner,
                intent.activity,
                there.path,
                now,
                intent.until if invited else min(intent.until, self._closing(name, there, now)),
                intent.importance,
                intent.mends,
                intent.because,
                path=path,
            )
        self._put(name, Body(there.path, action))
        return action

    def talk(self, name: str, intent: Talk, now: datetime, length: timedelta) -> datetime | Refusal:
        """Set both talking if both are free and near, and say when they will stop."""
        pair = (name, intent.partner)
        free = all(self.bodies[person].approachable for person in pair)
        if not free or intent.partner not in self.near(name):
            return Refusal("busy", f"{intent.partner} was not free to talk.")
        spots = [self.spot_of(person) for person in pair]
        visitors = (person for person in pair if not self.bodies[person].attending)
        end = min([now + length, *(self._closing(person, spots[0], now) for person in visitors)])
        if end <= now:
            return Refusal("closed", f"{spots[0].place.name} was closing.")
        for person, other, spot in zip(pair, reversed(pair), spots, strict=True):
            because = intent.because if person == name else None
            talking = f"talking with {other}"
            action = Action("talk", talking, spot.path, now, end, because=because, partner=other)
            self._put(person, Body(spot.path, action))
        return end

    def send_away(self, name: str, now: datetime) -> None:
        leaving = Action("gone", "gone from town", OUTDOORS, now, now)
        self._put(name, Body(self.bodies[name].spot, leaving))

    def freeze(self, name: str, spot: str, now: datetime) -> None:
        spot = self.atlas[spot].path
        self._put(name, Body(spot, Action("frozen", "frozen, with nobody near", spot, now, now)))

    def put(self, name: str, spot: str, activity: str, now: datetime, until: datetime) -> Action:
        """At once and whatever the rules, for a game that says where someone is."""
        path = self.atlas[spot].path
        action = Action("do", activity, path, now, until)
        self._put(name, Body(path, action))
        return action

    def spot_of(self, name: str) -> Spot:
        return self.atlas[self.bodies[name].spot]

    def in_room(self, path: str) -> set[str]:
        """Those in the room that holds `path`, and those on their way to it."""
        return self._in_room[self.atlas[path].room_path]

    def in_place(self, name: str) -> set[str]:
        place = self.atlas.places[name]
        return set().union(*(self._in_room[Spot(place, room).room_path] for room in place.rooms))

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

    def _has_host(self, place: Place) -> bool:
        """Someone who belongs to a closed place can let in those who have an appointment there."""
        return any(self.spot_of(name).place is place for name in place.members)

    def _closing(self, name: str, spot: Spot, now: datetime) -> datetime:
        place = spot.place
        if place.hours is None or name in place.members:
            return datetime.max
        opens, closes = place.hours.current_or_next(now)
        return closes if opens <= now else now

    def _crowding(self, name: str, there: Spot) -> Refusal | None:
        # Someone on the way counts, so that two walkers never arrive at room for one.
        room, place = there.room, there.place
        if room.capacity and len(self._in_room[there.room_path] - {name}) >= room.capacity:
            return Refusal("full", f"The {room.name} at {place.name} was occupied.")
        limit = None if name in place.members else place.capacity
        if limit and len(self.in_place(place.name) - {name, *place.members}) >= limit:
            return Refusal("full", f"{place.name} was full.")
        return None

    def _put(self, name: str, body: Body) -> None:
        before, self.bodies[name] = self.bodies.get(name), body
        if before:
            if (before.spot, before.walking, before.gone) == (body.spot, body.walking, body.gone):
                return
            self._in_room[room := self.atlas[before.spot].room_path].discard(name)
            self._seen_from.pop(room, None)
        if not body.gone:
            self._in_room[room := self.atlas[body.spot].room_path].add(name)
            self._seen_from.pop(room, None)
