"""Finding tiles on a drawn map for the places, rooms and things that are not on it."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from dataclasses import replace

from townsfolk.scenario.maps.floorplan import Area, Floorplan, floor_of, middle, runs
from townsfolk.world.paths import GRASS
from townsfolk.world.places import Place, Room, Tile

_WIDEST_PLOT = 5


def fit(places: list[Place], plan: Floorplan) -> tuple[Place, ...]:
    """What was not drawn has no walls, and takes no tile from anyone's way."""
    wanted = sum(not floor_of(*place.rooms) for place in places)
    plots = _plots(plan, wanted)
    fitted = []
    for place in places:
        site = sorted(floor_of(*place.rooms) & plan.reachable or next(plots))
        undrawn = [room for room in place.rooms if not room.floor]
        shares = iter(_split(site, len(undrawn)))
        rooms = (
            _furnished(room if room.floor else _put(room, next(shares)), plan.reachable)
            for room in place.rooms
        )
        fitted.append(replace(place, rooms=tuple(rooms)))
    return tuple(fitted)


def _plots(plan: Floorplan, wanted: int) -> Iterator[Area]:
    """The fullest squares of open ground, nearest the middle first. A small map's are shared."""
    unbuilt = plan.reachable - floor_of(*(room for place in plan.places for room in place.rooms))
    grass = {(x, y) for x, y in unbuilt if plan.ground[y][x] == GRASS}
    ground = grass or unbuilt or plan.reachable
    side = max(1, min(_WIDEST_PLOT, int((len(ground) / max(wanted, 1)) ** 0.5) - 1))
    squares: dict[Tile, Area] = {}
    for x, y in sorted(ground):
        if side == 1 or (x % (side + 1) < side and y % (side + 1) < side):
            squares.setdefault((x // (side + 1), y // (side + 1)), set()).add((x, y))
    cx, cy = middle(ground)

    def order(plot: Area) -> tuple[int, int]:
        x, y = min(plot)
        return -len(plot), abs(x - cx) + abs(y - cy)

    yield from itertools.cycle(sorted(squares.values(), key=order) or [ground])


def _split(site: list[Tile], count: int) -> list[list[Tile]]:
    cuts = [n * len(site) // max(count, 1) for n in range(count + 1)]
    return [site[a : max(b, a + 1)] for a, b in itertools.pairwise(cuts)]


def _put(room: Room, tiles: list[Tile]) -> Room:
    return replace(room, tile=middle(tiles), floor=runs(tiles))


def _furnished(room: Room, reachable: Area) -> Room:
    floor = floor_of(room) & reachable
    free = itertools.cycle(sorted(floor - {thing.tile for thing in room.things} or floor))
    things = (t if t.tile in floor else replace(t, tile=next(free)) for t in room.things)
    return replace(room, things=tuple(things))
