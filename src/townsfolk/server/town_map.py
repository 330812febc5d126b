"""The map, and who lives on it."""

from __future__ import annotations

from collections import Counter

from townsfolk.actions.do import STEP
from townsfolk.scenario.town import Scenario
from townsfolk.store.records import Record, pick
from townsfolk.world.paths import GRASS, Paths
from townsfolk.world.places import Place, Tile, distance

_RESIDENT = "name first_name age persona goal home work bed joined left".split()
# Finding the ways to one place takes time in proportion to the map, so large maps get fewer.
_TILES_TO_SEARCH = 400_000
_WALKERS = 60


def town_map(town: Scenario) -> Record:
    return {
        "name": town.name,
        "start": town.start,
        "ground": town.ground,
        "art_tile_size": town.art and town.art.tile_size,
        "trodden": _trodden(town),
        "places": town.places,
        "residents": [pick(r, *_RESIDENT) for r in town.residents],
        "retrieval": town.settings.retrieval,
        "seconds_per_tile": STEP.total_seconds(),
    }


def _trodden(town: Scenario) -> list[tuple[int, int, int]]:
    """Each tile of grass on the way to a public place, as (x, y, how many such ways cross it).

    The page wears footpaths there and plants no trees, so nobody walks through one.
    """
    paths, crossings = Paths(town.ground), Counter[Tile]()
    public = [place for place in town.places if not place.private] or town.places
    for goal in public[: _TILES_TO_SEARCH // (len(town.ground) * len(town.ground[0]))]:
        nearest = sorted(town.places, key=lambda place: distance(_entry(place), _entry(goal)))
        for start in nearest[:_WALKERS]:
            way = paths.between(_entry(start), _entry(goal)) or ()
            crossings.update((x, y) for x, y in way if town.ground[y][x] == GRASS)
    return [(x, y, count) for (x, y), count in sorted(crossings.items())]


def _entry(place: Place) -> Tile:
    return place.rooms[0].tile
