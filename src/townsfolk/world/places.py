"""The tree of places, rooms and things, and the paths that name them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from townsfolk.text import words
from townsfolk.world.clock import Hours

Tile = tuple[int, int]
"""(x, y), from the top left."""

OUTDOORS = "outdoors"
"""Where someone is while walking between places."""
IDLE = "idle"
"""The state of a thing when nothing is the matter with it."""
_FOOD = frozenset(
    "cafe café coffee pub inn tavern bar diner restaurant canteen bakery bistro lunch dinner "
    "supper food meals".split()
)


@dataclass(frozen=True)
class Thing:
    name: str
    tile: Tile = (0, 0)


@dataclass(frozen=True)
class Room:
    name: str
    """Empty for the one space of a place that has no rooms of its own."""
    things: tuple[Thing, ...] = ()
    capacity: int | None = None
    owners: tuple[str, ...] = ()
    """If there are any, nobody else goes in."""
    tile: Tile = (0, 0)
    floor: tuple[tuple[int, int, int], ...] = ()
    """Its tiles, as runs of (y, first x, last x)."""


@dataclass(frozen=True)
class Place:
    name: str
    rooms: tuple[Room, ...]
    """Visitors come into the first."""
    about: str = ""
    hours: Hours | None = None
    capacity: int | None = None
    private: bool = False
    outdoor: bool = False
    members: tuple[str, ...] = ()
    """Those who live or work here, and may be here when it is closed."""
    gone: bool = False
    """Closed for good. It stays on the map, for the sake of the past."""

    @cached_property
    def serves_food(self) -> bool:
        """Going by what its author calls it, since dormant residents must know with no model."""
        return not _FOOD.isdisjoint(words(f"{self.name} {self.about}"))

    def open_to(self, name: str, moment: datetime) -> bool:
        in_hours = self.hours is None or name in self.members or self.hours.include(moment)
        return in_hours and not self.gone


@dataclass(frozen=True)
class Spot:
    """Somewhere to stand: a room, or a thing in it."""

    place: Place
    room: Room
    thing: Thing | None = None

    @property
    def room_path(self) -> str:
        return f"{self.place.name}/{self.room.name}" if self.room.name else self.place.name

    @property
    def path(self) -> str:
        return f"{self.room_path}/{self.thing.name}" if self.thing else self.room_path

    @property
    def tile(self) -> Tile:
        return (self.thing or self.room).tile


class Atlas:
    """Finds places by name and spots by path."""

    def __init__(self, places: Iterable[Place]) -> None:
        self.places = {place.name: place for place in places}
        self.spots: dict[str, Spot] = {}
        for place in self.places.values():
            self.spots[place.name] = Spot(place, place.rooms[0])
            for room in place.rooms:
                for thing in (None, *room.things):
                    spot = Spot(place, room, thing)
                    self.spots[spot.path] = spot

    def __getitem__(self, path: str) -> Spot:
        return self.spots[path]

    def suggested_by(self, text: str) -> list[Place]:
        """Those that `text` might name, in the atlas's order: a few, however large the town."""
        found = (entry for word in {*words(text), ""} for entry in self._by_last_word.get(word, ()))
        return [place for _, place in sorted(found)]

    @cached_property
    def _by_last_word(self) -> dict[str, list[tuple[int, Place]]]:
        index = defaultdict(list)
        for number, place in enumerate(self.places.values()):
            index["".join(words(place.name)[-1:])].append((number, place))
        return index


def place_of(path: str) -> str:
    return path.partition("/")[0]


def distance(a: Tile, b: Tile) -> int:
    return max(abs(a[0] - b[0]), abs(a[1] - b[1]))
