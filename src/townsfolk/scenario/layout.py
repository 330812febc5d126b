"""A map for a town that has none: buildings in rows along streets, public ones in the middle."""

from __future__ import annotations

import math
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from townsfolk.world.paths import FLOOR, GRASS, ROAD, WALL
from townsfolk.world.places import Place, Room

_ROOM_DEPTH, _THINGS_ACROSS = 4, 5
_MARGIN, _GAP, _STREET = 4, 3, 2


def lay_out(places: list[Place]) -> tuple[tuple[Place, ...], tuple[str, ...]]:
    """The same places, in the same order, with their tiles; and the ground."""
    rows = _rows(places)
    width = max(sum(_size(place)[0] + _GAP for place in row) for row in rows) + 2 * _MARGIN + _GAP
    depths = [max(_size(place)[1] for place in row) for row in rows]
    height = sum(depth + 2 + _STREET + 1 for depth in depths) + _MARGIN
    ground = np.full((height, width), GRASS)
    built, top = {}, _MARGIN - 1
    for row, depth in zip(rows, depths, strict=True):
        street = top + depth + 1
        ground[street : street + _STREET, 1:-1] = ROAD
        left = (width - sum(_size(place)[0] + _GAP for place in row) + _GAP) // 2
        for place in row:
            across, deep = _size(place)
            built[place.name] = _build(place, ground, left, street - 1 - deep)
            left += across + _GAP
        top = street + _STREET + 2
    first_street = _MARGIN + depths[0]
    for avenue in (1, width - 1 - _STREET):
        ground[first_street : street + _STREET, avenue : avenue + _STREET] = ROAD
    return tuple(built[place.name] for place in places), tuple("".join(row) for row in ground)


def _rows(places: list[Place]) -> list[list[Place]]:
    homes = [place for place in places if place.private]
    half = len(homes) // 2
    ordered = [*homes[:half], *(place for place in places if not place.private), *homes[half:]]
    area = sum((across + _GAP) * (deep + 5) for across, deep in map(_size, places))
    rows: list[list[Place]] = []
    room_left = 0.0
    for place in ordered:
        if room_left < _size(place)[0] / 2:
            rows.append([])
            room_left = 1.25 * math.sqrt(area)
        rows[-1].append(place)
        room_left -= _size(place)[0] + _GAP
    return rows


def _room_size(room: Room, narrowest: int) -> tuple[int, int]:
    """Things stand two tiles apart, so a crowded room grows deeper rather than wider."""
    across = min(len(room.things), _THINGS_ACROSS)
    deep = 2 * math.ceil(len(room.things) / _THINGS_ACROSS)
    return max(narrowest, 2 * across - 1), max(_ROOM_DEPTH - 1, deep)


def _size(place: Place) -> tuple[int, int]:
    """With walls. The first room runs along the street, and the others open off its back."""
    front, *back = place.rooms
    sizes = [_room_size(room, 3) for room in back]
    across, deep = _room_size(front, 5 if place.private else 9)
    across = max(across + 2, sum(size[0] + 1 for size in sizes) - 1)
    deep += 1 if place.private else 3
    return across + 2, deep + max((size[1] + 1 for size in sizes), default=0) + 2


def _build(place: Place, ground: NDArray[np.str_], left: int, top: int) -> Place:
    across, deep = _size(place)
    right, bottom = left + across - 1, top + deep - 1
    floor = GRASS if place.outdoor else FLOOR
    ground[top : bottom + 1, left : right + 1] = GRASS if place.outdoor else WALL
    front, *back = place.rooms
    back_depth = max((_room_size(room, 3)[1] + 1 for room in back), default=0)
    boxes, x = [(left + 1, top + 1 + back_depth, right - 1, bottom - 1)], left + 1
    for room in back:
        end = right - 1 if room is back[-1] else x + _room_size(room, 3)[0] - 1
        boxes.append((x, top + 1, end, top + back_depth - 1))
        ground[top + back_depth, (x + end) // 2] = floor
        x = end + 2
    for x0, y0, x1, y1 in boxes:
        ground[y0 : y1 + 1, x0 : x1 + 1] = floor
    ground[bottom, (left + right) // 2] = floor
    ground[bottom + 1, (left + right) // 2] = ROAD
    rooms = (_furnish(r, *box, r is front) for r, box in zip(place.rooms, boxes, strict=True))
    return replace(place, rooms=tuple(rooms))


def _furnish(room: Room, x0: int, y0: int, x1: int, y1: int, front: bool) -> Room:
    across = min(len(room.things), _THINGS_ACROSS)
    first = (x0 + x1) // 2 - across + 1
    things = (
        replace(thing, tile=(first + n % across * 2, y0 + front + n // across * 2))
        for n, thing in enumerate(room.things)
    )
    floor = tuple((y, x0, x1) for y in range(y0, y1 + 1))
    return replace(room, things=tuple(things), tile=((x0 + x1) // 2, y1 - front), floor=floor)
