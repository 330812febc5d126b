"""Tiled's XML maps, tilesets and templates in its JSON form, so that one reader serves both."""

from __future__ import annotations

from typing import Any
from xml.etree.ElementTree import Element

Raw = dict[str, Any]
"""Part of a Tiled file, in the JSON form."""

_NUMBERS = frozenset(
    "id gid firstgid x y width height rotation opacity visible offsetx offsety tilewidth "
    "tileheight tilecount columns spacing margin hexsidelength".split()
)
_LAYERS = {"layer": "tilelayer"} | {tag: tag for tag in ("objectgroup", "imagelayer", "group")}


def as_json(root: Element) -> Raw:
    if root.tag == "tileset":
        return _tileset(root)
    if root.tag == "template":
        parts = {"tileset": _tileset, "object": _object}
        return {part.tag: parts[part.tag](part) for part in root if part.tag in parts}
    tilesets = [_tileset(tileset) for tileset in root.findall("tileset")]
    return _common(root) | _layers(root) | {"tilesets": tilesets}


def _common(element: Element) -> Raw:
    raw: Raw = {key: _number(text) if key in _NUMBERS else text for key, text in element.items()}
    if (image := element.find("image")) is not None:
        raw |= {"image": image.get("source", ""), "transparentcolor": image.get("trans")}
        raw |= {f"image{side}": _number(image.get(side, "0")) for side in ("width", "height")}
    return raw | {"properties": [_property(p) for p in element.findall("properties/property")]}


def _number(text: str) -> float:
    return int(value) if (value := float(text)).is_integer() else value


def _property(element: Element) -> Raw:
    kind, text = element.get("type"), element.get("value", element.text or "")
    value: Any = text
    if kind == "class":
        value = {member["name"]: member["value"] for member in _common(element)["properties"]}
    elif kind == "list":
        value = [_property(item) for item in element.findall("item")]
    elif kind == "bool":
        value = text == "true"
    elif kind in ("int", "float", "object"):
        value = _number(text or "0")
    return {"name": element.get("name", ""), "type": kind, "value": value}


def _tileset(element: Element) -> Raw:
    tiles = [
        _common(tile) | {shapes.tag: _layer(shapes) for shapes in tile.findall("objectgroup")}
        for tile in element.findall("tile")
    ]
    offset = {part.tag: _common(part) for part in element.findall("tileoffset")}
    return _common(element) | offset | {"tiles": tiles}


def _layers(parent: Element) -> Raw:
    # Made as they are read, so that groups nested too deep are refused before they are walked.
    return {"layers": (_layer(child) for child in parent if child.tag in _LAYERS)}


def _layer(element: Element) -> Raw:
    raw = _common(element) | _layers(element) | {"type": _LAYERS[element.tag]}
    raw["objects"] = [_object(shape) for shape in element.findall("object")]
    if (data := element.find("data")) is not None:
        encoding, raw["compression"] = data.get("encoding"), data.get("compression", "")
        if chunks := data.findall("chunk"):
            raw["chunks"] = [_common(chunk) | {"data": _ids(chunk, encoding)} for chunk in chunks]
        else:
            raw["data"] = _ids(data, encoding)
    return raw


def _ids(data: Element, encoding: str | None) -> str | list[str]:
    text = (data.text or "").strip()
    if encoding == "base64":
        return text
    return [tile.get("gid", "0") for tile in data.findall("tile")] or text.replace(",", " ").split()


def _object(element: Element) -> Raw:
    raw = _common(element)
    for part in element:
        if part.tag in ("polygon", "polyline"):
            pairs = (point.split(",") for point in part.get("points", "").split())
            raw[part.tag] = [{"x": float(x), "y": float(y)} for x, y in pairs]
        elif part.tag in ("ellipse", "capsule", "point"):
            raw[part.tag] = True
        elif part.tag == "text":
            raw["text"] = {"text": part.text or ""}
    return raw
