"""A Tiled map drawn once, with its own tilesets, so that a world needs none of its files."""

from __future__ import annotations

import base64
import io
import math
import warnings
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PIL import Image
from pytiled_parser import Color, ImageLayer, ObjectLayer, TileLayer
from pytiled_parser import tiled_object as shapes
from pytiled_parser.util import parse_color

from townsfolk.scenario.maps.tiled_grid import Grid, Sheet
from townsfolk.scenario.maps.tiled_ground import is_collision_layer
from townsfolk.scenario.town import MapArt

MAX_SIDE, MAX_BYTES, _MAX_PIXELS = 4_096, 8_000_000, 64_000_000
_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP")
# In the order that Tiled applies them.
_FLIPS = (
    (1 << 29, Image.Transpose.TRANSPOSE),
    (1 << 31, Image.Transpose.FLIP_LEFT_RIGHT),
    (1 << 30, Image.Transpose.FLIP_TOP_BOTTOM),
)
Stamp = tuple[Image.Image, float, float]
"""An image, and where its top left goes, in the map's own pixels."""


class Painter:
    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        self._images: dict[Path, Image.Image | None] = {}
        self._tiles: dict[int, Image.Image | None] = {}

    @property
    def missing(self) -> list[str]:
        return [path.name for path, image in self._images.items() if image is None]

    def art(self) -> MapArt | None:
        """None if there is nothing to draw it with."""
        grid, (across, down) = self._grid, self._grid.tiled.tile_size
        side = min(max(across, down), MAX_SIDE // max(grid.width, grid.height, 1))
        if side < 1:
            return None
        size, scale = (grid.width * side, grid.height * side), (side / across, side / down)
        backdrop = grid.tiled.background
        canvas = Image.new("RGBA", size, tuple(parse_color(backdrop)) if backdrop else 0)
        shown = [s for s in grid.sheets if all(p.visible for p in s.chain)]
        painted = [self._paint(canvas, s, scale) for s in shown if not is_collision_layer(s)]
        if not any(painted):
            return None
        while len(png := _png(canvas)) > MAX_BYTES and side > 1:
            side //= 2
            canvas = canvas.resize((grid.width * side, grid.height * side))
        return MapArt(base64.b64encode(png).decode(), side)

    def _paint(self, canvas: Image.Image, sheet: Sheet, scale: tuple[float, float]) -> bool:
        grid = self._grid
        left = sheet.offset[0] - grid.left * grid.tiled.tile_size[0]
        top = sheet.offset[1] - grid.top * grid.tiled.tile_size[1]
        tint = np.array([1, 1, 1, math.prod(part.opacity for part in sheet.chain)], np.float32)
        for colour in (part.tint_color for part in sheet.chain if part.tint_color):
            tint *= np.array(colour, np.float32) / 255
        ready: dict[int, tuple[Image.Image, Image.Image]] = {}
        for image, x, y in self._stamps(sheet):
            if id(image) not in ready:
                sides = zip(image.size, scale, strict=True)
                width, height = (min(math.ceil(n * by - 1e-6), 2 * MAX_SIDE) for n, by in sides)
                sized = image.resize((width, height), Image.Resampling.BOX)
                if (tint != 1).any():
                    sized = Image.fromarray((np.asarray(sized) * tint).astype(np.uint8))
                ready[id(image)] = image, sized  # Kept, so that its id stays its own.
            at = round((x + left) * scale[0]), round((y + top) * scale[1])
            if max(map(abs, at)) <= 2 * MAX_SIDE:
                canvas.alpha_composite(ready[id(image)][1], at)
        return bool(ready)

    def _stamps(self, sheet: Sheet) -> Iterator[Stamp]:
        grid, layer, (across, down) = self._grid, sheet.layer, self._grid.tiled.tile_size
        if isinstance(layer, ImageLayer):
            if image := self._image(layer.image, layer.transparent_color):
                yield image, 0, 0
        elif isinstance(layer, TileLayer):
            ids = grid.ids(layer)
            for y, x in np.argwhere(ids).tolist():
                if image := self._tile(gid := int(ids[y, x])):
                    found = grid.tiled.tileset_of(gid)
                    dx, dy = (found and found[0].tile_offset) or (0, 0)
                    foot = (y + grid.top + 1) * down
                    yield image, (x + grid.left) * across + dx, foot - image.height + dy
        elif isinstance(layer, ObjectLayer):
            by_height = layer.draw_order != "index"
            for shape in sorted(layer.tiled_objects, key=lambda s: by_height and s.coordinates.y):
                if isinstance(shape, shapes.Tile) and shape.visible:
                    yield from self._standing(shape)

    def _standing(self, shape: shapes.Tile) -> Iterator[Stamp]:
        if image := self._tile(shape.gid):
            width, height = (round(n) for n in shape.size)
            if 0 < min(width, height) <= max(width, height) <= MAX_SIDE:
                image = image.resize((width, height), Image.Resampling.NEAREST)
            # It turns about its position.
            turn, (x, y) = math.radians(shape.rotation), self._grid.corner(shape)
            x, y = x + shape.size.width / 2, y + shape.size.height / 2
            image = image.rotate(-shape.rotation, expand=True)
            left = shape.coordinates.x + x * math.cos(turn) - y * math.sin(turn)
            top = shape.coordinates.y + x * math.sin(turn) + y * math.cos(turn)
            yield image, left - image.width / 2, top - image.height / 2

    def _tile(self, gid: int) -> Image.Image | None:
        if gid not in self._tiles:
            image = self._cut(gid)
            for bit, flip in _FLIPS:
                image = image.transpose(flip) if image and gid & bit else image
            self._tiles[gid] = image
        return self._tiles[gid]

    def _cut(self, gid: int) -> Image.Image | None:
        tileset, id = self._grid.tiled.tileset_of(gid) or (None, 0)
        if tileset is None:
            return None
        if (tile := (tileset.tiles or {}).get(id)) and tile.image:
            image, box = self._image(tile.image, None), (tile.x, tile.y, tile.width, tile.height)
        elif tileset.image and (image := self._image(tileset.image, tileset.transparent_color)):
            margin, gap = tileset.margin, tileset.spacing
            width, height = tileset.tile_width, tileset.tile_height
            row, column = divmod(id, max(1, (image.width - margin + gap) // (width + gap)))
            box = margin + column * (width + gap), margin + row * (height + gap), width, height
        else:
            return None
        x, y, width, height = box
        if image is None or x >= image.width or y >= image.height:
            return None
        right, bottom = min(x + width, image.width), min(y + height, image.height)
        return image.crop((x, y, right, bottom)) if width and height else image

    def _image(self, name: Path, transparent: Color | None) -> Image.Image | None:
        folder, name = self._grid.tiled.path.parent, Path(str(name).replace("\\", "/"))
        if name not in self._images:
            # A map is often handed on with its images gathered beside it.
            path = next((p for p in (folder / name, folder / name.name) if p.is_file()), None)
            self._images[name] = _opened(path, transparent) if path else None
        return self._images[name]


def _opened(path: Path, transparent: Color | None) -> Image.Image | None:
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=_FORMATS) as file:
            if file.width * file.height > _MAX_PIXELS:
                return None
            pixels = np.array(file.convert("RGBA"))
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return None
    if transparent:
        pixels[(pixels[..., :3] == transparent[:3]).all(axis=-1)] = 0
    return Image.fromarray(pixels)


def _png(image: Image.Image) -> bytes:
    image.save(file := io.BytesIO(), "PNG", compress_level=3)
    return file.getvalue()
