"""Custom properties as plain values, and what an object takes from its template or its tile."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from townsfolk.scenario.maps.tiled_xml import Raw

_SHAPES = ("ellipse", "capsule", "point", "polygon", "polyline", "text")
# To Tiled these are not given when they are blank or zero.
_OPTIONAL = ("name", "type", "width", "height", "gid", *_SHAPES)


@dataclass(frozen=True)
class Reference:
    """The value of a property that points to another object on the map."""

    id: int


def properties_of(raw: Raw) -> Raw:
    """By name, with a class's members as `name.member`. Colours and files are left out."""
    given = raw.get("properties") or []
    # Before Tiled 1.2 they were one object.
    if isinstance(given, dict):
        types = raw.get("propertytypes") or {}
        given = [{"name": key, "type": types.get(key), "value": given[key]} for key in given]
    return {
        name: Reference(value) if one.get("type") == "object" else value
        for one in given
        if one.get("type") not in ("color", "file")
        for name, value in _flattened(one["name"], one.get("value", ""))
    }


def _flattened(name: str, value: Any) -> Iterator[tuple[str, Any]]:
    if isinstance(value, dict):
        for member, inner in value.items():
            yield from _flattened(f"{name}.{member}", inner)
    elif isinstance(value, list):
        items = (item.get("value", item) if isinstance(item, dict) else item for item in value)
        yield name, ", ".join(str(part) for item in items for _, part in _flattened("", item))
    else:
        yield name, value


def stated(shape: Raw) -> Raw:
    """Only what an object says for itself. Tiled 1.9 alone wrote its `type` as `class`."""
    own = shape | {"type": shape.get("class") or shape.get("type")}
    own["properties"] = properties_of(shape)
    own.pop("class", None)
    return {key: value for key, value in own.items() if value or key not in _OPTIONAL}


def inheriting(own: Raw, base: Raw) -> Raw:
    """An object with whatever it leaves unsaid taken from `base`. Its own properties come first."""
    if not own.keys().isdisjoint(_SHAPES):
        base = {key: value for key, value in base.items() if key not in _SHAPES}
    properties = own["properties"] | base["properties"] | own["properties"]
    return base | own | {"properties": properties}
