"""The places, rooms, things and people that a Tiled map's named objects stand for."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pytiled_parser import ObjectLayer
from pytiled_parser import tiled_object as shapes

from townsfolk.scenario import furnishing
from townsfolk.scenario.files import name_part, tidy
from townsfolk.scenario.maps.floorplan import Area, middle, nearest, runs
from townsfolk.scenario.maps.tiled_grid import Grid, Sheet
from townsfolk.scenario.maps.tiled_ground import is_road, is_wall, labels, terms
from townsfolk.scenario.maps.tiled_properties import Reference
from townsfolk.world.places import OUTDOORS, Place, Room, Thing

_SIDES = ((0, 1), (1, 0), (0, -1), (-1, 0))
_KINDS = {
    "person": "npc resident character person people agent villager",
    "marker": "spawn spawnpoint player start camera trigger warp portal teleport exit door enemy "
    "enemie light waypoint sound",
    "thing": "thing furniture item prop",
    "room": "room arena",
    "place": "place building location zone area region sector house shop",
}


@dataclass
class _Mark:
    """Everything drawn under one name."""

    path: list[str]
    kind: str | None
    area: Area
    properties: dict[str, str]


@dataclass
class _Site:
    name: str
    about: str = ""
    rooms: dict[str, Area] = field(default_factory=lambda: {"": set()})
    things: list[tuple[str | None, str, Area]] = field(default_factory=list)
    """Each with its room, if its name gave one."""

    @property
    def area(self) -> Area:
        return set().union(*self.rooms.values())


class Survey:
    """An area inside another is a room of it, and a point or a single tile is a thing."""

    def __init__(self, grid: Grid) -> None:
        self.people: list[dict[str, Any]] = []
        self.left_out: list[str] = []
        self.unreachable: list[str] = []
        self._sites: dict[str, _Site] = {}
        self._site_at: dict[tuple[int, int], _Site] = {}
        marks = list(_marks(grid))
        spaces = [mark for mark in marks if mark.kind in (None, "place", "room")]
        # What names its own place keeps its order; the rest go largest first, to hold the smaller.
        for mark in sorted(
            spaces, key=lambda m: 0 if m.kind == "place" or m.path[1:] else 1 / len(m.area)
        ):
            self._add_space(mark)
        for mark in marks:
            site = self._site_of(mark)
            if mark.kind == "person":
                home = {"home": site.name} if site and self._has_bed(site, marks) else {}
                self.people.append({"name": " ".join(mark.path), **home, **mark.properties})
            elif mark.kind == "thing" and site:
                room = mark.path[1] if len(mark.path) > 2 else None
                site.things.append((room, mark.path[-1], mark.area))
            elif mark.kind in ("thing", "marker"):
                self.left_out.append("/".join(mark.path))

    @property
    def indoors(self) -> Area:
        built = (site for site in self._sites.values() if not furnishing.is_outdoor(site.name))
        return set().union(*(site.area for site in built))

    @property
    def areas(self) -> list[Area]:
        return [site.area for site in self._sites.values()]

    def open_doorsteps(self, walkable: NDArray[np.bool_]) -> None:
        """A building that is drawn solid is visited at the tiles beside it."""
        height, width = walkable.shape
        for site in self._sites.values():
            if not any(walkable[y, x] for x, y in site.area):
                beside = {(x + dx, y + dy) for x, y in site.area for dx, dy in _SIDES}
                inside = ((x, y) for x, y in beside if 0 <= x < width and 0 <= y < height)
                site.rooms = {"": {(x, y) for x, y in inside if walkable[y, x]}}
                site.things = [("", name, area) for _, name, area in site.things]

    def places(self, reachable: Area) -> Iterator[Place]:
        for site in self._sites.values():
            floors, taken = {}, set[tuple[int, int]]()
            for name in sorted(site.rooms, key=lambda room: (not room, len(site.rooms[room]))):
                floors[name] = site.rooms[name] - taken or (site.rooms[name] if name else set())
                taken |= floors[name]
            rooms = [
                _room(site, name, floors[name], reachable)
                for name in site.rooms
                if floors[name] & reachable
            ]
            shut = [f"{site.name}/{n}" for n in site.rooms if n and not floors[n] & reachable]
            self.unreachable += shut if rooms else [site.name]
            if rooms:
                outdoor = furnishing.is_outdoor(site.name)
                yield Place(site.name, tuple(rooms), site.about, outdoor=outdoor)

    def _add_space(self, mark: _Mark) -> None:
        name, *rooms = mark.path
        around = None if rooms or mark.kind == "place" else self._site_of(mark)
        if around and sum(self._site_at.get(t) is around for t in mark.area) > 0.9 * len(mark.area):
            around.rooms.setdefault(name, set()).update(mark.area)
            return
        name = name.title() if name == OUTDOORS else name
        site = self._sites.setdefault(name.casefold(), _Site(name))
        site.rooms.setdefault("-".join(rooms), set()).update(mark.area)
        site.about = site.about or mark.properties.get(
            "about", mark.properties.get("description", "")
        )
        self._site_at.update(dict.fromkeys(mark.area, site))

    def _site_of(self, mark: _Mark) -> _Site | None:
        if mark.path[1:]:
            return self._sites.get(mark.path[0].casefold())
        return self._site_at.get(middle(mark.area))

    def _has_bed(self, site: _Site, marks: list[_Mark]) -> bool:
        return any("bed" in terms(m.path[-1]) and self._site_of(m) is site for m in marks)


def _room(site: _Site, name: str, floor: Area, reachable: Area) -> Room:
    """Furniture is often solid, so a thing is used from the nearest tile that one can stand on."""
    things: dict[str, Thing] = {}
    for room, thing, area in site.things:
        if room == name if room in site.rooms else middle(area) in floor:
            tile = nearest(floor & reachable, *middle(area))
            things.setdefault(thing.casefold(), Thing(thing, tile))
    capacity = 1 if furnishing.is_bathroom(name) else None
    return Room(name, tuple(things.values()), capacity, (), middle(floor & reachable), runs(floor))


def _marks(grid: Grid) -> Iterator[_Mark]:
    drawn = [
        (shape, sheet)
        for sheet in grid.sheets
        if isinstance(sheet.layer, ObjectLayer)
        for shape in sheet.layer.tiled_objects
    ]
    names = {Reference(shape.id): shape.name for shape, _ in drawn if shape.id}
    for shape, sheet in drawn:
        given = {
            key.lower(): tidy(names.get(value, "") if isinstance(value, Reference) else str(value))
            for key, value in (shape.properties or {}).items()
        }
        parts = (shape.name or given.get("name", "")).split("/")
        path = [name for part in parts if (name := name_part(part))]
        ground = (is_road(shape, sheet) or is_wall(shape, sheet)) and not _stands(shape)
        if path and not ground and (area := grid.area(shape, sheet)):
            yield _Mark(path, _kind(shape, sheet, area), area, given)


def _stands(shape: shapes.TiledObject) -> bool:
    return isinstance(shape, shapes.Tile) or _kind_in(terms(shape.class_)) == "thing"


def _kind_in(said: set[str]) -> str | None:
    return next((kind for kind, names in _KINDS.items() if said & set(names.split())), None)


def _kind(shape: shapes.TiledObject, sheet: Sheet, area: Area) -> str | None:
    """By its class, or else its layer's name, or else its shape."""
    if kind := _kind_in(terms(shape.class_)):
        return kind
    marker = _kind_in(terms(shape.name)) == "marker" and len(area) <= 4
    if marker or isinstance(shape, shapes.Text | shapes.Polyline):
        return "marker"
    kind, small = _kind_in(labels(sheet.layer)), len(area) == 1 or isinstance(shape, shapes.Tile)
    is_furniture = "bed" in terms(shape.name) and len(area) <= 6
    return kind or ("thing" if small or is_furniture else None)
