"""A Tiled map's layers on one grid: groups opened, chunks joined, and shapes turned into tiles."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from pytiled_parser import Chunk, Layer, LayerGroup, OrderedPair, Size, TileLayer
from pytiled_parser import tiled_object as shapes

from townsfolk.scenario.maps.floorplan import Area
from townsfolk.scenario.maps.tile_data import check_size
from townsfolk.scenario.maps.tiled_file import TiledFile, size_of

# Where in its picture a tile object's position is, as parts of the width and the height.
_ANCHORS = {
    f"{row}{column}" or "center": (x, y)
    for row, y in (("top", 0), ("", 0.5), ("bottom", 1))
    for column, x in (("left", 0), ("", 0.5), ("right", 1))
}


@dataclass(frozen=True)
class Sheet:
    """A layer, with what it inherits from the groups around it."""

    layer: Layer
    groups: tuple[Layer, ...]

    @property
    def chain(self) -> tuple[Layer, ...]:
        return (*self.groups, self.layer)

    @property
    def offset(self) -> tuple[float, float]:
        return sum(part.offset.x for part in self.chain), sum(part.offset.y for part in self.chain)


class Grid:
    def __init__(self, tiled: TiledFile) -> None:
        self.tiled, self.sheets = tiled, list(_opened(tiled.layers, ()))
        layers = [sheet.layer for sheet in self.sheets if isinstance(sheet.layer, TileLayer)]
        boxes = [(*c.coordinates, *c.size) for layer in layers for c in layer.chunks or ()]
        boxes = boxes or [(0, 0, *tiled.size)]
        self.left, self.top = (int(min(box[n] for box in boxes)) for n in (0, 1))
        right, bottom = (int(max(box[n] + box[n + 2] for box in boxes)) for n in (0, 1))
        self.width, self.height = right - self.left, bottom - self.top
        check_size(tiled.path, self.width, self.height)

    def ids(self, layer: TileLayer) -> NDArray[np.int64]:
        """By [y, x], with their flip bits."""
        ids = np.zeros((self.height, self.width), np.int64)
        whole = Chunk(OrderedPair(self.left, self.top), Size(0, 0), layer.data or [[]])
        for chunk in layer.chunks or [whole]:
            x, y = int(chunk.coordinates.x) - self.left, int(chunk.coordinates.y) - self.top
            data = np.array(chunk.data, np.int64)[: self.height - y, : self.width - x]
            ids[y : y + data.shape[0], x : x + data.shape[1]] = data
        return ids

    def corner(self, shape: shapes.Tile) -> tuple[float, float]:
        """From a tile object's position to the top left of its picture, before it is turned."""
        width, height = shape.size
        x, y = _ANCHORS["bottom" if self.tiled.orientation == "isometric" else "bottomleft"]
        dx = dy = 0.0
        if found := self.tiled.tileset_of(shape.gid):
            tileset, (across, down) = found[0], size_of(*found)
            x, y = _ANCHORS.get(tileset.alignment or "", (x, y))
            if offset := tileset.tile_offset:
                dx, dy = offset.x * width / (across or 1), offset.y * height / (down or 1)
        return dx - x * width, dy - y * height

    def area(self, shape: shapes.TiledObject, sheet: Sheet) -> Area:
        """The tiles whose middles it covers, or else the one that its own middle is on."""
        turn = math.radians(shape.rotation)
        cos, sin = math.cos(turn), math.sin(turn)
        x0, y0 = shape.coordinates.x + sheet.offset[0], shape.coordinates.y + sheet.offset[1]
        outline = self._footprint(shape) if isinstance(shape, shapes.Tile) else _outline(shape)
        corners = np.array([(x0 + x * cos - y * sin, y0 + x * sin + y * cos) for x, y in outline])
        corners = corners / self.tiled.step - (self.left, self.top)
        size = self.width, self.height
        low = np.floor(corners.min(axis=0)).clip(0, size).astype(int)
        high = np.ceil(corners.max(axis=0)).clip(0, size).astype(int)
        xs, ys = np.meshgrid(np.arange(low[0], high[0]), np.arange(low[1], high[1]))
        inside = np.zeros(xs.shape, bool)
        for (ax, ay), (bx, by) in zip(corners, np.roll(corners, 1, axis=0), strict=True):
            if ay != by:
                crosses = (ay > ys + 0.5) != (by > ys + 0.5)
                inside ^= crosses & (xs + 0.5 < ax + (ys + 0.5 - ay) * (bx - ax) / (by - ay))
        x, y = (math.floor(axis) for axis in corners.mean(axis=0))
        own = {(x, y)} if 0 <= x < self.width and 0 <= y < self.height else set()
        return set(zip(xs[inside].tolist(), ys[inside].tolist(), strict=True)) or own

    def _footprint(self, shape: shapes.Tile) -> list[tuple[float, float]]:
        (left, top), (width, height) = self.corner(shape), shape.size
        if self.tiled.orientation != "isometric":
            return _box(left, top, width, height)
        # Its picture stands upright, on a diamond as wide as itself.
        slope = self.tiled.tile_size[1] / self.tiled.tile_size[0]
        aside, foot, side = (left + width / 2) * slope, top + height, width * slope
        return _box(foot + aside - side, foot - aside - side, side, side)


def _opened(layers: list[Layer], groups: tuple[Layer, ...]) -> Iterator[Sheet]:
    for layer in layers:
        if isinstance(layer, LayerGroup):
            yield from _opened(layer.layers or [], (*groups, layer))
        else:
            yield Sheet(layer, groups)


def _outline(shape: shapes.TiledObject) -> list[tuple[float, float]]:
    width, height = shape.size
    if isinstance(shape, shapes.Polygon | shapes.Polyline):
        return [(point.x, point.y) for point in shape.points] or [(0, 0)]
    if isinstance(shape, shapes.Ellipse):
        turns = (n * math.pi / 12 for n in range(24))
        return [(width * (1 + math.cos(t)) / 2, height * (1 + math.sin(t)) / 2) for t in turns]
    return _box(0, 0, width, height)


def _box(x: float, y: float, width: float, height: float) -> list[tuple[float, float]]:
    return [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]
