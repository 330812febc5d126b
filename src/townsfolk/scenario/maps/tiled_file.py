"""A Tiled map's tilesets and layers, through pytiled-parser.

It is handed one part at a time, mended first: it insists on attributes that older versions of
Tiled do not write, reads only UTF-8, unpacks without limit, gives up on one missing tileset or
unset colour, and does not give an object what Tiled gives it from its template and its tile.
"""

from __future__ import annotations

import bisect
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from pytiled_parser import Layer, Tile, Tileset
from pytiled_parser.parsers.json.layer import parse as parse_layer
from pytiled_parser.parsers.json.tileset import parse as parse_tileset

from townsfolk.errors import InputError
from townsfolk.scenario.files import MAX_DEPTH, parse_json, read_text
from townsfolk.scenario.maps.tile_data import Unpacker
from townsfolk.scenario.maps.tiled_properties import inheriting, properties_of, stated
from townsfolk.scenario.maps.tiled_xml import Raw, as_json

ID_BITS = 0x0FFFFFFF
"""Those above them say how the tile is flipped."""
BROKEN = (ArithmeticError, AttributeError, LookupError, RuntimeError, TypeError, ValueError)

_TILESET = {"name": "", "tilecount": 0, "columns": 0, "spacing": 0, "margin": 0}
_UNNAMED = {"name": "", "visible": True}
_LAYER = _UNNAMED | {"opacity": 1, "draworder": "topdown", "offsetx": 0, "offsety": 0}
_OBJECT = _UNNAMED | {"id": 0, "x": 0, "y": 0, "width": 0, "height": 0, "rotation": 0}
# They play no part here, and their shape has changed from version to version.
_UNUSED = ("wangsets", "terrains", "transformations", "grid", "properties", "backgroundcolor")
# Older tilesets do not say how many tiles they hold.
_ROOM_FOR_TILES = 1 << 16


@dataclass
class TiledFile:
    path: Path
    orientation: str
    size: tuple[int, int]
    tile_size: tuple[int, int]
    step: tuple[float, float]
    """From one tile to the next, in the units that objects are placed in."""
    background: str | None
    tilesets: list[Tileset] = field(default_factory=list)
    """In the order of their first ids."""
    layers: list[Layer] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def tileset_of(self, gid: int) -> tuple[Tileset, int] | None:
        """With the tile's id in it."""
        n = bisect.bisect(self.tilesets, gid & ID_BITS, key=lambda tileset: tileset.firstgid) - 1
        return (self.tilesets[n], (gid & ID_BITS) - self.tilesets[n].firstgid) if n >= 0 else None


def read_tiled(path: Path) -> TiledFile:
    raw = _parsed(path)
    size, tile = ((int(raw[f"{k}width"]), int(raw[f"{k}height"])) for k in ("", "tile"))
    if min(tile) < 1:
        raise InputError(f"{path}: its tiles have no size.")
    orientation = raw.get("orientation", "orthogonal")
    tiled = TiledFile(path, orientation, size, tile, _step(raw, *tile), raw.get("backgroundcolor"))
    reader = _Reader(tiled)
    for tileset in sorted(raw.get("tilesets", []), key=_first_id):
        reader.add_tileset(tileset, path.parent, _first_id(tileset))
    layers: Iterator[Any] = reader.layers(raw["layers"], 0)
    tiled.layers = [parse_layer(layer, "utf-8", path.parent) for layer in layers]
    return tiled


def _step(raw: Raw, across: int, down: int) -> tuple[float, float]:
    orientation = raw.get("orientation")
    if orientation in ("staggered", "hexagonal"):
        # Their rows, or their columns, overlap.
        side = raw.get("hexsidelength", 0) if orientation == "hexagonal" else 0
        by_columns = raw.get("staggeraxis") == "x"
        return ((across + side) / 2, down) if by_columns else (across, (down + side) / 2)
    return (down, down) if orientation == "isometric" else (across, down)


class _Reader:
    def __init__(self, tiled: TiledFile) -> None:
        self._tiled, self._unpacker = tiled, Unpacker(tiled.path)
        self._first_ids: dict[Path, int] = {}
        self._templates: dict[str, Raw] = {}

    def add_tileset(self, raw: Raw, folder: Path, first_id: int) -> None:
        tiled = self._tiled
        try:
            if source := raw.get("source"):
                path = _beside(folder, source)
                self._first_ids[path.resolve()] = first_id
                tiled.tilesets.append(_tileset(_parsed(path), path.parent, first_id))
            else:
                tiled.tilesets.append(_tileset(raw, folder, first_id))
        except (InputError, *BROKEN):
            self._leave_out("tileset", raw.get("source") or raw.get("name", ""))
            tiled.tilesets.append(Tileset("", *tiled.tile_size, 0, 0, first_id))

    def layers(self, given: Iterable[Raw], depth: int) -> Iterator[Raw]:
        if depth > MAX_DEPTH:
            path = self._tiled.path
            raise InputError(f"{path}: its groups are nested more than {MAX_DEPTH} deep.")
        for layer in map(_layer, given):
            if layer["type"] == "group":
                layer["layers"] = list(self.layers(layer.get("layers", []), depth + 1))
            elif layer["type"] == "objectgroup":
                layer["objects"] = [self._object(shape) for shape in layer.get("objects", [])]
            elif layer["type"] == "tilelayer":
                layer.pop("encoding", None)
                compression = layer.pop("compression", "")
                for part in layer.get("chunks", [layer]):
                    size = part["width"], part["height"]
                    part["data"] = self._unpacker.ids(part.get("data", ""), compression, *size)
            elif not layer.get("image"):
                continue
            yield layer

    def _object(self, given: Raw) -> Raw:
        shape = stated(given)
        if name := shape.pop("template", None):
            if name not in self._templates:
                self._templates[name] = self._template(name)
            shape = inheriting(shape, self._templates[name])
        if found := self._tiled.tileset_of(shape.get("gid", 0)):
            shape = inheriting(shape, _tile_as_object(*found))
        return _OBJECT | shape

    def _template(self, name: str) -> Raw:
        try:
            raw = _parsed(path := _beside(self._tiled.path.parent, name))
            base = stated(raw["object"])
            if "gid" in base:
                own = raw["tileset"]
                base["gid"] += self._first_id_here(own, path.parent) - _first_id(own)
        except (InputError, *BROKEN):
            self._leave_out("template", name)
            return stated({})
        return {key: value for key, value in base.items() if key not in ("x", "y", "template")}

    def _first_id_here(self, tileset: Raw, folder: Path) -> int:
        """A template numbers its tileset for itself, and the map need not list that tileset."""
        if (path := _beside(folder, tileset["source"]).resolve()) not in self._first_ids:
            ends = (t.firstgid + max(t.tile_count, _ROOM_FOR_TILES) for t in self._tiled.tilesets)
            self.add_tileset(tileset, folder, max(ends, default=1))
        return self._first_ids[path]

    def _leave_out(self, kind: str, name: str) -> None:
        tiled = self._tiled
        tiled.notes.append(f"{tiled.path}: left out the {kind} '{name}', which cannot be read.")


def _parsed(path: Path) -> Any:
    if not path.is_file():
        raise InputError(f"{path}: no such file.")
    text = read_text(path).strip()
    if not text.startswith("<"):
        return parse_json(text, path)
    if "<!ENTITY" in text:
        raise InputError(f"{path}: declares XML entities, which Tiled never does.")
    try:
        return as_json(ElementTree.fromstring(text))
    except ElementTree.ParseError as error:
        raise InputError(f"{path}:{error.position[0]}: not valid XML ({error}).") from error


def _beside(folder: Path, name: str) -> Path:
    return folder / name.replace("\\", "/")


def _first_id(tileset: Raw) -> int:
    return int(tileset.get("firstgid", 1))


def _tileset(raw: Raw, folder: Path, first_id: int) -> Tileset:
    tiles = raw.get("tiles") or {}
    # Before Tiled 1.2, tiles and their properties were two objects, each by id.
    if isinstance(tiles, dict):
        properties, types = (raw.get(key) or {} for key in ("tileproperties", "tilepropertytypes"))
        tiles = [
            tiles.get(id, {})
            | {"id": int(id), "properties": properties.get(id), "propertytypes": types.get(id)}
            for id in tiles | properties
        ]
    for tile in tiles:
        tile["properties"] = properties_of(tile)
        if shapes := tile.get("objectgroup"):
            objects = [_OBJECT | stated(s) | {"template": None} for s in shapes.get("objects", [])]
            tile["objectgroup"] = _layer(shapes) | {"type": "objectgroup", "objects": objects}
    used = {key: value for key, value in raw.items() if key not in _UNUSED}
    mended: Any = _TILESET | used | {"tiles": tiles}
    return parse_tileset(mended, first_id, "utf-8", folder)


def _layer(raw: Raw) -> Raw:
    return _LAYER | raw | {"properties": properties_of(raw)}


def size_of(tileset: Tileset, id: int) -> tuple[int, int]:
    """In a collection of images, each tile has a size of its own."""
    tile = (tileset.tiles or {}).get(id)
    if tile and tile.width and tile.height:
        return tile.width, tile.height
    return tileset.tile_width, tileset.tile_height


def _tile_as_object(tileset: Tileset, id: int) -> Raw:
    """The class, properties and size that a tile lends to an object that shows it."""
    tile, (width, height) = (tileset.tiles or {}).get(id) or Tile(id=id), size_of(tileset, id)
    properties = tile.properties or {}
    return {"type": tile.class_, "properties": properties, "width": width, "height": height}
