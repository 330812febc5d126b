"""Finding the way across the tile map."""

from __future__ import annotations

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components, dijkstra

from townsfolk.world.places import Tile

WALL, GRASS, ROAD, FLOOR = "#", ".", "=", "_"
# People keep to the road, and do not cut through a building to save a few steps.
_EFFORT = {GRASS: 2.0, ROAD: 1.0, FLOOR: 4.0}


class Paths:
    def __init__(self, ground: tuple[str, ...]) -> None:
        tiles = np.array([list(row) for row in ground])
        self._width = tiles.shape[1]
        effort = sum((tiles == kind) * cost for kind, cost in _EFFORT.items())
        effort = np.ravel(effort)
        index = np.arange(tiles.size).reshape(tiles.shape)
        a = np.concatenate([index[:, :-1].ravel(), index[:-1].ravel()])
        b = np.concatenate([index[:, 1:].ravel(), index[1:].ravel()])
        passable = (effort[a] > 0) & (effort[b] > 0)
        a, b = a[passable], b[passable]
        steps = csr_array((effort[a] + effort[b], (a, b)), shape=(tiles.size, tiles.size))
        self._steps = steps + steps.T
        # About 64 MB of remembered destinations, whatever the size of the map.
        self._toward = lru_cache(maxsize=max(8, 2**24 // tiles.size))(self._next_tiles)

    def between(self, start: Tile, goal: Tile) -> tuple[Tile, ...] | None:
        """Every tile from `start` to `goal`, or None if there is no way."""
        path = [start]
        while path[-1] != goal:
            following = int(self._toward(goal)[path[-1][1] * self._width + path[-1][0]])
            if following < 0:
                return None
            path.append((following % self._width, following // self._width))
        return tuple(path)

    def regions(self) -> NDArray[np.int32]:
        """A label for each [y, x], equal where one can walk from one tile to the other."""
        labels: NDArray[np.int32] = connected_components(self._steps, directed=False)[1]
        return labels.reshape(-1, self._width)

    def _next_tiles(self, goal: Tile) -> NDArray[np.int32]:
        origin = goal[1] * self._width + goal[0]
        following: NDArray[np.int32]
        _, following = dijkstra(self._steps, indices=origin, return_predecessors=True)
        return following
