"""A map for a town that has none: buildings in rows along streets, public ones in the middle."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from townsfolk.world.paths import FLOOR, GRASS, ROAD, WALL
from townsfolk.world.places import Place, Room, Thing

_ROOM_DEPTH, _THINGS_ACROSS = 4, 5
_MARGIN, _GAP, _STREET = 4, 3, 2
_FLOOR, _GRASS, _ROAD, _WALL = map(ord, (FLOOR, GRASS, ROAD, WALL))
Box = tuple[int, int, int, int]
"""The first and last x and y: (x0, y0, x1, y1)."""


@dataclass(frozen=True)
class _Design:
    """A building from its top left corner. Most homes are alike, and share one."""

    across: int
    deep: int
    tiles: NDArray[np.uint8]
    rooms: tuple[Box, ...]


def lay_out(places: list[Place]) -> tuple[tuple[Place, ...], tuple[str, ...]]:
    """The same places, in the same order, with their tiles; and the ground."""
    rows = _rows(places)
    widths = [sum(design.across + _GAP for _, design in row) for row in rows]
    depths = [max(design.deep for _, design in row) for row in rows]
    width = max(widths) + 2 * _MARGIN + _GAP
    height = sum(depth + 2 + _STREET + 1 for depth in depths) + _MARGIN
    ground = np.full((height, width), _GRASS, np.uint8)
    built, top = {}, _MARGIN - 1
    for row, row_width, depth in zip(rows, widths, depths, strict=True):
        street = top + depth + 1
        ground[street : street + _STREET, 1:-1] = _ROAD
        left = (width - row_width + _GAP) // 2
        for place, design in row:
            ground[street - 1 - design.deep : street, left : left + design.across] = design.tiles
            built[place.name] = _build(place, design, left, street - 1 - design.deep)
            left += design.across + _GAP
        top = street + _STREET + 2
    first_street = _MARGIN + depths[0]
    for avenue in (1, width - 1 - _STREET):
        ground[first_street : street + _STREET, avenue : avenue + _STREET] = _ROAD
    lines = tuple(line.tobytes().decode() for line in ground)
    return tuple(built[place.name] for place in places), lines


def _rows(places: list[Place]) -> list[list[tuple[Place, _Design]]]:
    homes = [place for place in places if place.private]
    half = len(homes) // 2
    ordered = [*homes[:half], *(place for place in places if not place.private), *homes[half:]]
    designs = [
        _design(tuple(len(room.things) for room in place.rooms), place.private, place.outdoor)
        for place in ordered
    ]
    area = sum((design.across + _GAP) * (design.deep + 5) for design in designs)
    rows: list[list[tuple[Place, _Design]]] = []
    room_left = 0.0
    for place, design in zip(ordered, designs, strict=True):
        if room_left < design.across / 2:
            rows.append([])
            room_left = 1.25 * math.sqrt(area)
        rows[-1].append((place, design))
        room_left -= design.across + _GAP
    return rows


def _room_size(things: int, narrowest: int) -> tuple[int, int]:
    """Things stand two tiles apart, so a crowded room grows deeper rather than wider."""
    across, deep = min(things, _THINGS_ACROSS), 2 * math.ceil(things / _THINGS_ACROSS)
    return max(narrowest, 2 * across - 1), max(_ROOM_DEPTH - 1, deep)


@lru_cache(maxsize=256)
def _design(things: tuple[int, ...], private: bool, outdoor: bool) -> _Design:
    """The first room runs along the street, and the others open off its back."""
    front, back = _room_size(things[0], 5 if private else 9), [_room_size(n, 3) for n in things[1:]]
    back_depth = max((deep + 1 for _, deep in back), default=0)
    across = max(front[0] + 2, sum(wide + 1 for wide, _ in back) - 1) + 2
    deep = front[1] + (1 if private else 3) + back_depth + 2
    floor = _GRASS if outdoor else _FLOOR
    # One row more, for the path from the door to the street.
    tiles = np.full((deep + 1, across), _GRASS, np.uint8)
    tiles[:deep] = _GRASS if outdoor else _WALL
    boxes, x = [(1, 1 + back_depth, across - 2, deep - 2)], 1
    for n, (wide, _) in enumerate(back, 1):
        end = across - 2 if n == len(back) else x + wide - 1
        boxes.append((x, 1, end, back_depth - 1))
        tiles[back_depth, (x + end) // 2] = floor
        x = end + 2
    for x0, y0, x1, y1 in boxes:
        tiles[y0 : y1 + 1, x0 : x1 + 1] = floor
    tiles[deep - 1 :, (across - 1) // 2] = floor, _ROAD
    return _Design(across, deep, tiles, tuple(boxes))


def _build(place: Place, design: _Design, left: int, top: int) -> Place:
    rooms = (
        _furnish(room, left + x0, top + y0, left + x1, top + y1, n == 0)
        for n, (room, (x0, y0, x1, y1)) in enumerate(zip(place.rooms, design.rooms, strict=True))
    )
    return replace(place, rooms=tuple(rooms))


def _furnish(room: Room, x0: int, y0: int, x1: int, y1: int, front: bool) -> Room:
    across = min(len(room.things), _THINGS_ACROSS)
    first = (x0 + x1) // 2 - across + 1
    things = [
        Thing(thing.name, (first + n % across * 2, y0 + front + n // across * 2))
        for n, thing in enumerate(room.things)
    ]
    floor = [(y, x0, x1) for y in range(y0, y1 + 1)]
    middle = (x0 + x1) // 2, y1 - front
    return Room(room.name, tuple(things), room.capacity, room.owners, middle, tuple(floor))
