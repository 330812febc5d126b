"""The reference implementation's map: layers of tile ids, and tables that name the ids."""

from __future__ import annotations

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from townsfolk.errors import InputError
from townsfolk.scenario import furnishing
from townsfolk.scenario.files import name_part, read_json, read_text, tidy
from townsfolk.world.paths import FLOOR, GRASS, WALL, Paths
from townsfolk.world.places import Place, Room, Thing, Tile

Mask = NDArray[np.bool_]


def read_map(folder: Path) -> tuple[list[Place], tuple[str, ...]]:
    """The places that can be reached on foot, and the ground."""
    meta = read_json(info := folder / "maze_meta_info.json")
    try:
        shape = int(meta["maze_height"]), int(meta["maze_width"])
    except (KeyError, TypeError, ValueError) as error:
        raise InputError(f"{info}: needs the numbers maze_width and maze_height.") from error
    sectors, arenas, objects = (
        _named(folder, k, shape) for k in ("sector", "arena", "game_object")
    )
    tiles = np.where(arenas != "", FLOOR, GRASS)
    tiles[_layer(folder, "collision", shape) != "0"] = WALL
    ground = tuple("".join(row) for row in tiles)
    regions, indoors = Paths(ground).regions(), tiles == FLOOR
    if not indoors.any():
        raise InputError(f"{folder}: the map has no room with a tile that can be walked on.")
    reachable = regions == np.bincount(regions[indoors]).argmax()
    places = []
    for sector in _names_in(sectors, reachable & indoors):
        rooms = []
        for arena in _names_in(arenas, reachable & (sectors == sector)):
            area = (sectors == sector) & (arenas == arena)
            things = tuple(
                Thing(name, _middle(reachable & area & (objects == name)))
                for name in _names_in(objects, reachable & area)
            )
            capacity = 1 if furnishing.is_bathroom(arena) else None
            rooms.append(Room(arena, things, capacity, (), _middle(reachable & area), _runs(area)))
        places.append(Place(sector, tuple(rooms), outdoor=furnishing.is_outdoor(sector)))
    return places, ground


def _layer(folder: Path, kind: str, shape: tuple[int, int]) -> NDArray[np.str_]:
    path = folder / "maze" / f"{kind}_maze.csv"
    ids = read_text(path).replace(",", " ").split()
    if len(ids) != shape[0] * shape[1] or min(shape) < 1:
        raise InputError(
            f"{path}: holds {len(ids)} tiles, but the map is {shape[1]} by {shape[0]}."
        )
    return np.array(ids).reshape(shape)


def _named(folder: Path, kind: str, shape: tuple[int, int]) -> NDArray[np.str_]:
    """The layer with each id replaced by its name, and by "" where it has none."""
    lines = read_text(folder / "special_blocks" / f"{kind}_blocks.csv").splitlines()
    names = {tidy(line.split(",")[0]): name_part(line.split(",")[-1]) for line in lines}
    return np.array([[names.get(id, "") for id in row] for row in _layer(folder, kind, shape)])


def _names_in(layer: NDArray[np.str_], mask: Mask) -> list[str]:
    return [name for name in dict.fromkeys(layer[mask].tolist()) if name]


def _middle(mask: Mask) -> Tile:
    """The tile of `mask` nearest to its centre."""
    tiles = np.argwhere(mask)
    y, x = tiles[np.abs(tiles - tiles.mean(axis=0)).sum(axis=1).argmin()]
    return int(x), int(y)


def _runs(mask: Mask) -> tuple[tuple[int, int, int], ...]:
    edges = np.argwhere(np.diff(mask.astype(int), axis=1, prepend=0, append=0)).tolist()
    return tuple((y, x0, x1 - 1) for (y, x0), (_, x1) in zip(edges[::2], edges[1::2], strict=True))
