"""Finding the way across the tile map."""

from __future__ import annotations

import heapq
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from townsfolk.world.places import Tile

WALL, GRASS, ROAD, FLOOR = "#", ".", "=", "_"
# People keep to the road, and do not cut through a building to save a few steps.
_EFFORT = {GRASS: 2.0, ROAD: 1.0, FLOOR: 4.0}
# On a map with more tiles than this, the way to one place from everywhere takes too long to find.
_LARGE = 60_000
_HASTE = 2.5
"""How far a search overrates the distance left. It then looks at few tiles, for a fair path."""


class Paths:
    def __init__(self, ground: tuple[str, ...]) -> None:
        self._ground, self._width = ground, len(ground[0])
        self._size = len(ground) * self._width
        # About 64 MB of remembered destinations.
        self._toward = lru_cache(maxsize=max(8, 2**24 // self._size))(self._next_tiles)
        find = self._search if self._size > _LARGE else self._follow
        self.between = lru_cache(maxsize=1024)(find)
        """Every tile from one to another, or None if there is no way."""

    def regions(self) -> NDArray[np.int32]:
        """A label for each [y, x], equal where one can walk from one tile to the other."""
        from scipy.sparse.csgraph import connected_components

        labels: NDArray[np.int32] = connected_components(self._steps, directed=False)[1]
        return labels.reshape(-1, self._width)

    @cached_property
    def _steps(self) -> Any:
        from scipy.sparse import csr_array

        tiles = np.array([list(row) for row in self._ground])
        effort = np.ravel(sum((tiles == kind) * cost for kind, cost in _EFFORT.items()))
        index = np.arange(tiles.size).reshape(tiles.shape)
        a = np.concatenate([index[:, :-1].ravel(), index[:-1].ravel()])
        b = np.concatenate([index[:, 1:].ravel(), index[1:].ravel()])
        passable = (effort[a] > 0) & (effort[b] > 0)
        a, b = a[passable], b[passable]
        steps = csr_array((effort[a] + effort[b], (a, b)), shape=(tiles.size, tiles.size))
        return steps + steps.T

    def _next_tiles(self, goal: Tile) -> NDArray[np.int32]:
        from scipy.sparse.csgraph import dijkstra

        origin = goal[1] * self._width + goal[0]
        following: NDArray[np.int32]
        _, following = dijkstra(self._steps, indices=origin, return_predecessors=True)
        return following

    def _follow(self, start: Tile, goal: Tile) -> tuple[Tile, ...] | None:
        path = [start]
        while path[-1] != goal:
            following = int(self._toward(goal)[path[-1][1] * self._width + path[-1][0]])
            if following < 0:
                return None
            path.append((following % self._width, following // self._width))
        return tuple(path)

    def _search(self, start: Tile, goal: Tile) -> tuple[Tile, ...] | None:
        """Weighted A*, from the goal backwards."""
        ground, onward = self._ground, {goal: goal}
        frontier = [(0.0, 0.0, goal)]
        while frontier and start not in onward:
            _, spent, (x, y) = heapq.heappop(frontier)
            for tile in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
                inside = 0 <= tile[0] < self._width and 0 <= tile[1] < len(ground)
                if (
                    inside
                    and tile not in onward
                    and (effort := _EFFORT.get(ground[tile[1]][tile[0]]))
                ):
                    onward[tile] = x, y
                    left = abs(tile[0] - start[0]) + abs(tile[1] - start[1])
                    heapq.heappush(frontier, (spent + effort + _HASTE * left, spent + effort, tile))
        if start not in onward:
            return None
        path = [start]
        while path[-1] != goal:
            path.append(onward[path[-1]])
        return tuple(path)
