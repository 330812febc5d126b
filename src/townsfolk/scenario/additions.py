"""A town with more people and places in it. What stands on its map already is never moved."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime

import numpy as np

from townsfolk.scenario.authored import whole_spec
from townsfolk.scenario.document import Document
from townsfolk.scenario.files import folded
from townsfolk.scenario.identities import check_memory_times, check_trusted, identity_of
from townsfolk.scenario.layout import lay_out
from townsfolk.scenario.maps.floorplan import Floorplan
from townsfolk.scenario.places import Estate, check_unique
from townsfolk.scenario.schema import ScenarioSpec
from townsfolk.scenario.society import with_goods_of
from townsfolk.scenario.town import Scenario
from townsfolk.world.paths import FLOOR, GRASS, ROAD, Paths
from townsfolk.world.places import Place, Room

_ADDABLE = {"residents", "population", "places", "name", "about"}


def enlarged(town: Scenario, document: Document, now: datetime) -> Scenario:
    spec = whole_spec(document, town.places, residents_needed=False)
    _check_new(town, document, spec)
    standing = tuple(place for place in town.places if not place.gone)
    estate = Estate(document, spec.places, Floorplan(standing, town.ground))
    people = [(("residents", n), resident) for n, resident in enumerate(spec.residents)]
    jobs = [estate.employ(*person) for person in people]
    beds = [estate.house(*person) for person in people]
    newcomers = tuple(
        replace(identity_of(document, estate, *person, job, bed), joined=now)
        for person, job, bed in zip(people, jobs, beds, strict=True)
    )
    check_memory_times(document, spec.residents, now)
    check_trusted(document, newcomers, town.residents)
    charter = with_goods_of(document, town.charter, newcomers, town.residents)
    built = {place.name: place for place in estate.with_members()}
    for place in town.places:
        if place.gone and place.name in built:
            document.problem((), f"'{place.name}' has been removed, and its name stays taken.")
    document.refuse_if_faulty()
    old = tuple(_moved_into(place, built.pop(place.name, place)) for place in town.places)
    new, ground = _annexed(town, list(built.values())) if built else ((), town.ground)
    residents = (*town.residents, *newcomers)
    return replace(town, places=(*old, *new), ground=ground, residents=residents, charter=charter)


def _check_new(town: Scenario, document: Document, spec: ScenarioSpec) -> None:
    for key in sorted(spec.model_fields_set - _ADDABLE):
        document.problem((key,), f"`{key}:` cannot be added. Give only residents and places.")
    if not spec.residents and not spec.places and not document.is_faulty:
        document.problem((), "there are no residents or places here to add.")
    check_unique(document, ("residents",), [resident.name for resident in spec.residents])
    taken = {folded(one.name) for one in town.residents} | {folded(p.name) for p in town.places}
    for key, entries in (("residents", spec.residents), ("places", spec.places)):
        for n, entry in enumerate(entries):
            if folded(entry.name) in taken:
                document.problem((key, n), f"this world has '{entry.name}', or once had.")


def _moved_into(old: Place, new: Place) -> Place:
    """There is no space to build, so a new room lies on the floor of an old one."""
    spare = next((room for room in reversed(old.rooms) if room.capacity != 1), old.rooms[0])
    rooms = list(new.rooms)
    for n, room in enumerate(rooms):
        before = next((r for r in old.rooms if r.name == room.name), None)
        tile, kept = (before or spare).tile, before.things if before else ()
        things = tuple(t if t in kept else replace(t, tile=tile) for t in room.things)
        rooms[n] = replace(room, things=things, tile=tile)
    members = tuple(dict.fromkeys((*old.members, *new.members)))
    return replace(old, rooms=tuple(rooms), members=members)


def _annexed(town: Scenario, places: list[Place]) -> tuple[tuple[Place, ...], tuple[str, ...]]:
    """A new quarter below the map, and a road to it from the town's southernmost open ground."""
    laid, quarter = lay_out(places)
    top, width = len(town.ground), max(len(town.ground[0]), len(quarter[0]))
    tiles = np.array([list(row.ljust(width, GRASS)) for row in (*town.ground, *quarter)])
    regions = Paths(town.ground).regions()
    x, y = town.places[0].rooms[0].tile
    old = tiles[:top, : regions.shape[1]]
    reached = regions == regions[y, x]
    ways_out = (reached & (old == ROAD), reached & (old != FLOOR), reached)
    # A road that is not near the edge would have to be cut through buildings.
    lowest = [int(np.nonzero(way)[0].max(initial=-1)) for way in ways_out]
    way = ways_out[0 if lowest[0] >= max(0, lowest[2] - 4) else 1 if lowest[1] == lowest[2] else 2]
    y = int(np.nonzero(way)[0].max())
    x = int(np.nonzero(way[y])[0][0])
    street = top + next(n for n, row in enumerate(quarter) if row[1] == ROAD)
    tiles[y + 1 : top + 1, x] = tiles[top, 1 : x + 1] = tiles[top:street, 1] = ROAD
    moved = tuple(replace(place, rooms=tuple(_lowered(place.rooms, top))) for place in laid)
    return moved, tuple("".join(row) for row in tiles)


def _lowered(rooms: Iterable[Room], by: int) -> Iterable[Room]:
    for room in rooms:
        things = tuple(replace(t, tile=(t.tile[0], t.tile[1] + by)) for t in room.things)
        floor = tuple((y + by, x0, x1) for y, x0, x1 in room.floor)
        yield replace(room, things=things, tile=(room.tile[0], room.tile[1] + by), floor=floor)
