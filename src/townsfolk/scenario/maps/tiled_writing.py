"""A town's ground and places as a Tiled map that needs no tileset, and can be edited in Tiled."""

from __future__ import annotations

import base64
import itertools
import json
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from townsfolk.scenario.maps.floorplan import runs
from townsfolk.scenario.town import MapArt
from townsfolk.world.paths import ROAD, WALL
from townsfolk.world.places import Place, Spot

MAP_FILE, _ART_FILE, _USUAL_TILE = "map.tmj", "map.png", 16


def map_files(
    places: Sequence[Place], ground: Sequence[str], art: MapArt | None
) -> dict[str, bytes]:
    side, ids = art.tile_size if art else _USUAL_TILE, itertools.count(1)

    def shape(name: str, kind: str, box: Sequence[float]) -> dict[str, Any]:
        sizes = dict(zip(("x", "y", "width", "height"), (n * side for n in box), strict=True))
        point = {} if sizes["width"] else {"point": True}
        usual = {"rotation": 0, "visible": True}
        return {"id": next(ids), "name": name, "type": kind, **sizes, **usual, **point}

    def tiles(kind: str) -> list[dict[str, Any]]:
        area = ((x, y) for y, row in enumerate(ground) for x, t in enumerate(row) if t == kind)
        return [shape("", "", box) for box in _boxes(runs(area))]

    rooms = [Spot(place, room) for place in places for room in place.rooms]
    things = [Spot(spot.place, spot.room, thing) for spot in rooms for thing in spot.room.things]
    objects = {
        "Roads": tiles(ROAD),
        "Collision": tiles(WALL),
        "Places": [
            shape(spot.path, "room" if spot.room.name else "place", box)
            for spot in rooms
            for box in _boxes(spot.room.floor)
        ],
        "Things": [
            shape(s.path, "thing", (s.tile[0] + 0.5, s.tile[1] + 0.5, 0, 0)) for s in things
        ],
    }
    layers: list[dict[str, Any]] = [
        *([{"type": "imagelayer", "name": "Art", "image": _ART_FILE}] if art else []),
        *(
            {"type": "objectgroup", "name": name, "draworder": "topdown", "objects": o}
            for name, o in objects.items()
        ),
    ]
    usual = {"x": 0, "y": 0, "opacity": 1, "visible": True}
    tiled = {
        **{"type": "map", "version": "1.10", "orientation": "orthogonal", "infinite": False},
        **{"width": len(ground[0]), "height": len(ground), "tilewidth": side, "tileheight": side},
        **{"renderorder": "right-down", "nextlayerid": len(layers) + 1, "nextobjectid": next(ids)},
        "tilesets": [],
        "layers": [{"id": n, **usual, **layer} for n, layer in enumerate(layers, 1)],
    }
    files = {MAP_FILE: json.dumps(tiled, ensure_ascii=False).replace("}, {", "},\n{").encode()}
    return files | ({_ART_FILE: base64.b64decode(art.png)} if art else {})


def _boxes(floor: Iterable[tuple[int, int, int]]) -> Iterator[tuple[int, int, int, int]]:
    """Equal runs on neighbouring rows, joined as (x, y, width, height)."""
    left = set(floor)
    for y, x0, x1 in sorted(left):
        height = 0
        while (y + height, x0, x1) in left:
            left.remove((y + height, x0, x1))
            height += 1
        if height:
            yield x0, y, x1 - x0 + 1, height
