"""A map as understood, whatever it was drawn with: ground, and named areas that can be reached."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from townsfolk.scenario.town import MapArt
from townsfolk.world.places import Place, Room, Tile

Area = set[Tile]


@dataclass(frozen=True)
class Floorplan:
    places: tuple[Place, ...]
    ground: tuple[str, ...]
    reachable: Area = field(default_factory=set)
    art: MapArt | None = None
    unreachable: tuple[str, ...] = ()
    """The paths of the places and rooms that are walled off, and so not among `places`."""
    people: tuple[dict[str, Any], ...] = ()
    """The characters marked on it, as a table's records."""
    notes: tuple[str, ...] = ()


def middle(area: Iterable[Tile]) -> Tile:
    """The tile nearest to the centre."""
    tiles = list(area)
    x, y = (sum(axis) / len(tiles) for axis in zip(*tiles, strict=True))
    return nearest(tiles, x, y)


def nearest(area: Iterable[Tile], x: float, y: float) -> Tile:
    return min(area, key=lambda tile: (abs(tile[0] - x) + abs(tile[1] - y), tile[1], tile[0]))


def runs(area: Iterable[Tile]) -> tuple[tuple[int, int, int], ...]:
    """As `Room.floor` holds them."""
    found: list[tuple[int, int, int]] = []
    for y, x in sorted((y, x) for x, y in area):
        if found and (found[-1][0], found[-1][2]) == (y, x - 1):
            found[-1] = (y, found[-1][1], x)
        else:
            found.append((y, x, x))
    return tuple(found)


def floor_of(*rooms: Room) -> Area:
    return {(x, y) for room in rooms for y, x0, x1 in room.floor for x in range(x0, x1 + 1)}
