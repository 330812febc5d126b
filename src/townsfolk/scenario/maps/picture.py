"""A town's map in characters, small enough for a terminal."""

from __future__ import annotations

import math
import string

import numpy as np

from townsfolk.scenario.town import Scenario
from townsfolk.world.paths import FLOOR, GRASS, ROAD, WALL

KEY = "# wall, = road, . open ground"
_MARKS = string.ascii_uppercase + string.ascii_lowercase + string.digits
_SHOWN = {WALL: "#", ROAD: "=", FLOOR: " ", GRASS: "."}


def marks(town: Scenario) -> dict[str, str]:
    """A character for each place while they last, the public ones first."""
    places = sorted(town.places, key=lambda place: place.private)
    return {place.name: mark for place, mark in zip(places, _MARKS, strict=False)}


def picture(town: Scenario, columns: int, rows: int) -> tuple[list[str], int]:
    """Its lines, and how many tiles wide and high one character is."""
    width, height = len(town.ground[0]), len(town.ground)
    step = max(math.ceil(width / columns), math.ceil(height / rows))
    shape = math.ceil(height / step), math.ceil(width / step)
    tiles = np.zeros((shape[0] * step, shape[1] * step), np.uint8)
    tiles[:height, :width] = np.frombuffer("".join(town.ground).encode(), np.uint8).reshape(
        -1, width
    )
    blocks = tiles.reshape(shape[0], step, shape[1], step)
    counts = np.array([(blocks == ord(kind)).sum(axis=(1, 3)) for kind in _SHOWN])
    shown = np.array(list(_SHOWN.values()))[counts.argmax(axis=0)]
    marked = marks(town)
    for place in (place for place in town.places if place.name in marked):
        x, y = place.rooms[0].tile
        shown[y // step, x // step] = marked[place.name]
    return ["".join(row) for row in shown.tolist()], step
