"""Where one can walk on a Tiled map. Tiled has no rule, so the usual conventions are read."""

from __future__ import annotations

import re
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pytiled_parser import ImageLayer, ObjectLayer, TileLayer

from townsfolk.scenario.maps.tiled_file import ID_BITS
from townsfolk.scenario.maps.tiled_grid import Grid, Sheet
from townsfolk.world.paths import GRASS, ROAD, WALL

_COLLISION = frozenset("collision collide collider collidable blocked blocking impassable".split())
_SOLID = _COLLISION | frozenset("wall solid obstacle barrier fence unwalkable".split())
_WALKABLE = frozenset(("walkable", "passable"))
_NEGATIONS = frozenset(("no", "not", "non"))
_ROADS = frozenset("road street path lane pavement sidewalk".split())
_MOSTLY_DRAWN = 0.3
# The whole name of a property, as `solid`, `isWall`, `no_collision` or Grid Engine's `ge_collide`.
_SWITCH = re.compile(
    r"(?:is|can|has(?=coll)|ge|player)?(?P<negated>no[nt]?)?"
    rf"(?P<word>{'|'.join(sorted(_SOLID | _WALKABLE))})s?(?:withplayer)?"
)
_ANSWERS = dict.fromkeys(("true", "yes", "on", "1"), True) | dict.fromkeys(
    ("false", "no", "none", "off", "0", "0.0"), False
)


def labels(*things: Any) -> set[str]:
    """The words, made singular, of some layers' or objects' names and classes."""
    text = " ".join(f"{thing.name} {thing.class_ or ''}" for thing in things)
    return terms(text)


def terms(text: str) -> set[str]:
    found = re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", text)
    return {word.lower().removesuffix("s") for word in found}


def is_wall(shape: Any, sheet: Sheet) -> bool:
    if (said := _says_solid(shape)) is not None:
        return said
    # "Wall 3" is a wall, and "Wall Street Cafe" is not.
    named_so = bool(terms(shape.name)) and terms(shape.name) <= _SOLID and not shape.class_
    return named_so or _is_solid(sheet, _SOLID) or bool(terms(shape.class_) & _SOLID)


def is_collision_layer(sheet: Sheet) -> bool:
    """Its tiles are marks for the game, not part of the picture."""
    words = labels(sheet.layer)
    return bool(words & {"collision", "collider"}) and words.isdisjoint(_NEGATIONS)


def is_road(shape: Any, sheet: Sheet) -> bool:
    return bool((labels(*sheet.chain) | terms(shape.class_)) & _ROADS)


def ground_of(grid: Grid) -> NDArray[np.str_]:
    ground = np.full((grid.height, grid.width), GRASS)
    walls, drawn = np.zeros(ground.shape, bool), np.zeros(ground.shape, bool)
    # Beside a layer made for collisions, one called "Walls" is only a picture of them.
    deliberate = any(_is_solid(sheet, _COLLISION) for sheet in grid.sheets)
    for sheet in grid.sheets:
        if isinstance(sheet.layer, TileLayer):
            ids = grid.ids(sheet.layer) & ID_BITS
            if _is_solid(sheet, _COLLISION if deliberate else _SOLID):
                walls |= ids > 0
                continue
            drawn |= ids > 0
            walls |= np.isin(ids, [id for id in np.unique(ids).tolist() if _blocks(grid, id)])
            ground[(ids > 0) & bool(labels(*sheet.chain) & _ROADS)] = ROAD
        for shape in sheet.layer.tiled_objects if isinstance(sheet.layer, ObjectLayer) else ():
            solid = is_wall(shape, sheet)
            for x, y in grid.area(shape, sheet) if solid or is_road(shape, sheet) else ():
                walls[y, x] |= solid
                ground[y, x] = ROAD
    # Where the ground is painted, what is left blank is off the map.
    backdrop = any(isinstance(sheet.layer, ImageLayer) for sheet in grid.sheets)
    ground[walls | (~drawn & (drawn.mean() >= _MOSTLY_DRAWN and not backdrop))] = WALL
    return ground


def _is_solid(sheet: Sheet, names: frozenset[str]) -> bool:
    for layer in reversed(sheet.chain):
        if (said := _says_solid(layer)) is not None:
            return said
        if (words := labels(layer)) & names:
            return words.isdisjoint(_NEGATIONS)
    return False


def _says_solid(thing: Any) -> bool | None:
    for key, value in (thing.properties or {}).items():
        name, text = re.sub(r"[\W_]", "", key.rpartition(".")[2].lower()), str(value).lower()
        if text and (switch := _SWITCH.fullmatch(name)):
            # "collision: full" is a yes, but "wall: brick" only describes a place.
            yes = _ANSWERS.get(text, switch["word"] in _COLLISION or None)
            if yes is not None:
                return yes ^ bool(switch["negated"]) ^ (switch["word"] in _WALKABLE)
    return None


def _blocks(grid: Grid, gid: int) -> bool:
    """By its properties or class, or by collision shapes that fill half of it."""
    tileset, id = grid.tiled.tileset_of(gid) or (None, 0)
    if tileset is None or (tile := (tileset.tiles or {}).get(id)) is None:
        return False
    if (said := _says_solid(tile)) is not None:
        return said
    shapes = tile.objects.tiled_objects if isinstance(tile.objects, ObjectLayer) else []
    filled = sum(_box_area(shape) for shape in shapes)
    half = tileset.tile_width * tileset.tile_height / 2
    return filled >= half or bool(terms(tile.class_ or "") & _SOLID)


def _box_area(shape: Any) -> float:
    width, height = np.ptp(shape.points, axis=0) if getattr(shape, "points", None) else shape.size
    return float(width * height)
