"""From a Tiled map to a floor plan."""

from __future__ import annotations

from collections import Counter
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from townsfolk.errors import InputError
from townsfolk.language.sentences import shorten
from townsfolk.scenario.maps.floorplan import Area, Floorplan
from townsfolk.scenario.maps.tiled_art import Painter
from townsfolk.scenario.maps.tiled_file import BROKEN, read_tiled
from townsfolk.scenario.maps.tiled_grid import Grid
from townsfolk.scenario.maps.tiled_ground import ground_of
from townsfolk.scenario.maps.tiled_places import Survey
from townsfolk.text import listed
from townsfolk.world.paths import FLOOR, GRASS, WALL


def read_floorplan(path: Path) -> Floorplan:
    try:
        return _floorplan(Grid(read_tiled(path)), path)
    except BROKEN as error:
        cause = f"it lacks {error}" if isinstance(error, KeyError) else shorten(str(error), 100)
        raise InputError(
            f"{path}: not a Tiled map that can be read ({cause}). Save it again from Tiled."
        ) from error


def _floorplan(grid: Grid, path: Path) -> Floorplan:
    tiles = ground_of(grid) if grid.width and grid.height else np.full((1, 1), WALL)
    if (tiles == WALL).all():
        raise InputError(f"{path}: the map has no tile that can be walked on.")
    survey = Survey(grid)
    indoors = survey.indoors
    survey.open_doorsteps(tiles != WALL)
    reachable = _main_region(tiles, survey.areas)
    places = tuple(survey.places(reachable))
    for x, y in indoors:
        tiles[y, x] = FLOOR if tiles[y, x] == GRASS else tiles[y, x]
    painter, flat = Painter(grid), grid.tiled.orientation == "orthogonal"
    art = painter.art() if flat else None
    omissions = (
        (painter.missing, "these images, which are missing or cannot be read"),
        (survey.left_out, "these objects, which are markers or in no place"),
        ([] if flat else [f"the map is {grid.tiled.orientation}"], "its art"),
    )
    notes = [
        f"{path}: left out {what}: {shorten(listed(dict.fromkeys(names)), 300)}."
        for names, what in omissions
        if names
    ]
    return Floorplan(
        *(places, tuple("".join(row) for row in tiles.tolist()), reachable, art),
        unreachable=tuple(survey.unreachable),
        people=tuple(survey.people),
        notes=tuple(dict.fromkeys([*grid.tiled.notes, *notes])),
    )


def _main_region(tiles: NDArray[np.str_], places: list[Area]) -> Area:
    """The stretch of open ground that reaches the most places, and of those the largest."""
    regions, _ = ndimage.label(tiles != WALL)
    sizes = np.bincount(regions.ravel())
    reached = Counter(r for area in places for r in {int(regions[y, x]) for x, y in area})
    # A walled-off house reaches itself, and must not outvote the street outside it.
    best = max(range(1, len(sizes)), key=lambda region: (max(reached[region], 1), sizes[region]))
    return {(x, y) for y, x in np.argwhere(regions == best).tolist()}
