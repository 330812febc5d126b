"""A Tiled map's tilesets and layers, through pytiled-parser.

It is handed one part at a time, mended first: it insists on attributes that older versions of
Tiled do not write, reads only UTF-8, unpacks without limit, and gives up on one missing tileset.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from pytiled_parser import Layer, Tileset
from pytiled_parser.parsers.json import layer as json_layer
from pytiled_parser.parsers.json import tileset as json_tileset
from pytiled_parser.parsers.tmx import layer as tmx_layer
from pytiled_parser.parsers.tmx import tileset as tmx_tileset

from townsfolk.errors import InputError
from townsfolk.scenario.files import MAX_DEPTH, parse_json, read_text
from townsfolk.scenario.maps.tile_data import Unpacker

_TILESET = {"name": "", "tilecount": 0, "columns": 0, "spacing": 0, "margin": 0}
_LAYER = {"name": "", "opacity": 1, "visible": True, "draworder": "topdown"}
_OBJECT = {"id": 0, "x": 0, "y": 0, "width": 0, "height": 0, "rotation": 0}
# They play no part here, and their shape has changed from version to version.
_UNUSED = ("wangsets", "terrains", "transformations", "grid")
BROKEN = (ArithmeticError, AttributeError, LookupError, RuntimeError, TypeError, ValueError)


@dataclass
class TiledFile:
    path: Path
    orientation: str
    size: tuple[int, int]
    tile_size: tuple[int, int]
    background: str | None
    tilesets: list[Tileset] = field(default_factory=list)
    layers: list[Layer] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def read_tiled(path: Path) -> TiledFile:
    root = _parsed(path)
    top = root if isinstance(root, dict) else root.attrib
    size, tile = ((int(top[f"{k}width"]), int(top[f"{k}height"])) for k in ("", "tile"))
    if min(tile) < 1:
        raise InputError(f"{path}: its tiles have no size.")
    orientation = top.get("orientation", "orthogonal")
    tiled = TiledFile(path, orientation, size, tile, top.get("backgroundcolor"))
    for raw in root.get("tilesets", []) if isinstance(root, dict) else root.findall("tileset"):
        try:
            tiled.tilesets.append(_tileset(raw, path.parent))
        except (InputError, *BROKEN):
            name = raw.get("source") or raw.get("name")
            tiled.notes.append(f"{path}: left out the tileset '{name}', which cannot be read.")
            first = int(raw.get("firstgid", 1))
            tiled.tilesets.append(Tileset("", tile[0], tile[1], 0, 0, first))
    unpacker = Unpacker(path)
    if isinstance(root, dict):
        mended = _json_layers(root["layers"], tiled, unpacker, 0)
        tiled.layers = [json_layer.parse(raw, "utf-8", path.parent) for raw in mended]
    else:
        elements = _xml_layers(root, tiled, unpacker, 0)
        tiled.layers = [tmx_layer.parse(raw, "utf-8", path.parent) for raw in elements]
    return tiled


def _parsed(path: Path) -> Any:
    if not path.is_file():
        raise InputError(f"{path}: no such file.")
    text = read_text(path).strip()
    if not text.startswith("<"):
        return parse_json(text, path)
    if "<!ENTITY" in text:
        raise InputError(f"{path}: declares XML entities, which Tiled never does.")
    try:
        return ElementTree.fromstring(text)
    except ElementTree.ParseError as error:
        raise InputError(f"{path}:{error.position[0]}: not valid XML ({error}).") from error


def _tileset(raw: Any, folder: Path) -> Tileset:
    first = int(raw.get("firstgid", 1))
    if source := raw.get("source"):
        path = folder / source.replace("\\", "/")
        raw, folder = _parsed(path), path.parent
    if not isinstance(raw, dict):
        _fill(raw, _TILESET)
        for element in (element for tag in _UNUSED for element in raw.findall(tag)):
            raw.remove(element)
        for image in raw.iter("image"):
            _fill(image, {"source": "", "width": 0, "height": 0})
        for shape in raw.iter("object"):
            _fill(shape, _OBJECT)
        return tmx_tileset.parse(raw, first, "utf-8", folder)
    mended: Any = _TILESET | {key: value for key, value in raw.items() if key not in _UNUSED}
    # Before Tiled 1.2, tiles and their properties were two objects, each by id.
    if not isinstance(raw.get("tiles"), list):
        tiles, properties = raw.get("tiles") or {}, raw.get("tileproperties") or {}
        mended["tiles"] = [
            tiles.get(id, {}) | {"id": int(id), "properties": properties.get(id)}
            for id in tiles | properties
        ]
    for tile in mended["tiles"]:
        if shapes := tile.get("objectgroup"):
            objects = [_json_object(shape) for shape in shapes.get("objects", [])]
            tile["objectgroup"] = _LAYER | shapes | {"type": "objectgroup", "objects": objects}
    return json_tileset.parse(mended, first, "utf-8", folder)


def _json_layers(layers: Any, tiled: TiledFile, unpacker: Unpacker, depth: int) -> Iterator[Any]:
    _check_depth(tiled, depth)
    for layer in (_LAYER | given for given in layers):
        if layer["type"] == "group":
            layer["layers"] = list(
                _json_layers(layer.get("layers", []), tiled, unpacker, depth + 1)
            )
        elif layer["type"] == "objectgroup":
            shapes = (_template(shape, tiled) | shape for shape in layer.get("objects", []))
            layer["objects"] = [_json_object(shape) for shape in shapes]
        elif layer["type"] == "tilelayer":
            layer.pop("encoding", None)
            compression = layer.pop("compression", "")
            for part in layer.get("chunks", [layer]):
                size = part["width"], part["height"]
                part["data"] = unpacker.ids(part["data"], compression, *size)
        elif not layer.get("image"):
            continue
        yield layer


def _json_object(shape: dict[str, Any]) -> dict[str, Any]:
    return _OBJECT | {"name": "", "visible": True} | shape | {"template": None}


def _xml_layers(parent: Any, tiled: TiledFile, unpacker: Unpacker, depth: int) -> Iterator[Any]:
    _check_depth(tiled, depth)
    for layer in parent:
        if "offsetx" in layer.attrib or "offsety" in layer.attrib:
            _fill(layer, {"offsetx": 0, "offsety": 0})
        if layer.tag == "group":
            inner = list(_xml_layers(layer, tiled, unpacker, depth + 1))
            layer[:] = [*layer.findall("properties"), *inner]
        elif layer.tag == "objectgroup":
            for shape in layer.findall("object"):
                _fill(shape, _OBJECT | _template(shape.attrib, tiled))
                shape.attrib.pop("template", None)
        elif layer.tag == "layer" and (data := layer.find("data")) is not None:
            _as_csv(layer, data, unpacker)
        elif layer.tag != "imagelayer" or layer.find("image[@source]") is None:
            continue
        yield layer


def _as_csv(layer: Any, data: Any, unpacker: Unpacker) -> None:
    encoding, compression = data.get("encoding"), data.attrib.pop("compression", "")
    for part in data.findall("chunk") or [data]:
        text, box = (part.text or "").strip(), layer if part is data else part
        width, height = int(box.get("width")), int(box.get("height"))
        given = [tile.get("gid", 0) for tile in part.findall("tile")] or text.replace(
            ",", " "
        ).split()
        ids = unpacker.ids(text if encoding == "base64" else given, compression, width, height)
        part.text = ",".join(map(str, ids))
    data.set("encoding", "csv")


def _template(shape: Any, tiled: TiledFile) -> dict[str, Any]:
    """The name, class, size and tile that an object takes from its template."""
    if not shape.get("template"):
        return {}
    try:
        root = _parsed(tiled.path.parent / shape["template"])
    except InputError:
        tiled.notes.append(f"{tiled.path}: left out the missing template '{shape['template']}'.")
        return {}
    is_json = isinstance(root, dict)
    base = root["object"] if is_json else root.find("object").attrib
    taken = {key: base[key] for key in ("name", "type", "class", "width", "height") if key in base}
    if "gid" in base:
        raw = root["tileset"] if is_json else root.find("tileset")
        try:
            own = _tileset(raw, (tiled.path.parent / shape["template"]).parent)
        except InputError:
            return taken
        for same in (tileset for tileset in tiled.tilesets if tileset.name == own.name):
            taken["gid"] = int(base["gid"]) - own.firstgid + same.firstgid
    return taken


def _fill(element: ElementTree.Element, defaults: dict[str, Any]) -> None:
    for key, value in defaults.items():
        element.attrib.setdefault(key, str(value))


def _check_depth(tiled: TiledFile, depth: int) -> None:
    if depth > MAX_DEPTH:
        raise InputError(f"{tiled.path}: its groups are nested more than {MAX_DEPTH} deep.")
