"""A simulation folder of the reference implementation, read as a scenario."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, Field

from townsfolk.errors import InputError
from townsfolk.language.places import mentioned_place
from townsfolk.mind.identity import Identity, Seed
from townsfolk.scenario import daily_hours, furnishing
from townsfolk.scenario.files import name_part, tidy
from townsfolk.scenario.maps.settling import settled
from townsfolk.scenario.smallville.matrix import read_map
from townsfolk.scenario.smallville.nodes import Prose, read_as, read_past
from townsfolk.scenario.town import Scenario
from townsfolk.scenario.values import Moment
from townsfolk.text import suggestion
from townsfolk.world.clock import Hours
from townsfolk.world.places import Atlas, Place, Spot

_USUAL_MAP = Path("static_dirs/assets/the_ville/matrix")


class _Meta(BaseModel):
    curr_time: Moment
    step: int = 0
    maze_name: str = "the_ville"
    persona_names: Annotated[
        list[Annotated[str, Field(pattern=r"^[^/\\]*\w[^/\\]*$")]], Field(min_length=1)
    ]


class _Scratch(BaseModel):
    age: int | None = None
    innate: Prose = ""
    learned: Prose = ""
    currently: Prose = ""
    lifestyle: Prose = ""
    daily_plan_req: Prose = ""
    living_area: str


def is_simulation(folder: Path) -> bool:
    return (folder / "reverie" / "meta.json").is_file()


def read_simulation(folder: Path, matrix: Path | None, notify: Callable[[str], None]) -> Scenario:
    meta = read_as(folder / "reverie" / "meta.json", _Meta)
    matrix = matrix or folder.resolve().parent.parent / _USUAL_MAP
    if not matrix.is_dir():
        raise InputError(f"{matrix}: no map here. Give the map's `matrix` folder with --map.")
    places, ground = read_map(matrix)
    atlas = Atlas(places)
    folders = {tidy(n): folder / "personas" / n / "bootstrap_memory" for n in meta.persona_names}
    scratches = {name: read_as(at / "scratch.json", _Scratch) for name, at in folders.items()}
    beds = {name: _bed(atlas, scratches[name], at) for name, at in folders.items()}
    homes = {bed.place.name for bed in beds.values()}
    homes |= {place.name for place in places if any(map(furnishing.bed_in, place.rooms))}
    public = [place for place in places if place.name not in homes]
    pasts = {name: read_past(at, meta.curr_time) for name, at in folders.items()}
    residents = [
        _identity(name, at, scratches[name], beds[name], atlas, public, pasts[name].memories)
        for name, at in folders.items()
    ]
    places = [_settled(place, place.name in homes, residents) for place in places]
    notify(
        "Using the paper's retrieval and reflection settings, not the folder's. Workplaces and "
        "opening hours are read from each daily_plan_req; bathrooms hold one person."
    )
    if idle := sum(past.idle for past in pasts.values()):
        notify(f"Left out {idle:,} memories that say only that something is idle.")
    if meta.step:
        notify(
            "Left out the embeddings, which are made anew, and where each resident stood and what "
            "it was doing: each starts from home and plans afresh."
        )
    name = meta.maze_name.replace("_", " ").title()
    return Scenario(name, meta.curr_time, tuple(places), ground, tuple(residents))


def _bed(atlas: Atlas, scratch: _Scratch, folder: Path) -> Spot:
    path = "/".join(map(name_part, scratch.living_area.split(":")[1:3]))
    if path not in atlas.spots:
        raise InputError(
            f"{folder / 'scratch.json'}: living_area: '{scratch.living_area}' is not a room that "
            f"can be reached on the map. {suggestion(path, atlas.spots)}"
        )
    return replace(atlas[path], thing=furnishing.bed_in(atlas[path].room))


def _identity(
    name: str,
    folder: Path,
    scratch: _Scratch,
    bed: Spot,
    atlas: Atlas,
    public: list[Place],
    memories: tuple[Seed, ...],
) -> Identity:
    work, hours = _job(scratch.daily_plan_req, public)
    spatial = folder / "spatial_memory.json"
    tree = read_as(spatial, dict[str, dict[str, dict[str, list[str]]]]) if spatial.exists() else {}
    known = [
        f"{name_part(sector)}/{name_part(arena)}"
        for world in tree.values()
        for sector, arenas in world.items()
        for arena in arenas
    ]
    for place in filter(None, (bed.place, work)):
        known += [Spot(place, room).room_path for room in place.rooms]
    return Identity(
        name,
        f"{scratch.innate} {scratch.learned}".strip(),
        bed.path,
        daily_hours.waking_hours(scratch.lifestyle, hours, None, None),
        scratch.age,
        scratch.currently.removeprefix("Status:").strip(),
        scratch.daily_plan_req,
        daily_hours.dinner_time(scratch.lifestyle),
        work.name if work else None,
        hours,
        memories,
        tuple(path for path in dict.fromkeys(known) if path in atlas.spots),
    )


def _job(habits: str, public: list[Place]) -> tuple[Place | None, Hours | None]:
    """A habit that names a place and a time is a job there."""
    place, times = mentioned_place(habits, public), daily_hours.times_in(habits)
    if place is None or not times:
        return None, None
    end = times[-1] if len(times) > 1 else max(daily_hours.OFFICE_HOURS.end, times[0] + 4 * 60)
    return place, Hours.between(times[0], end)


def _settled(place: Place, private: bool, residents: list[Identity]) -> Place:
    """The place with its people, its hours and its rooms' owners."""
    household = [resident for resident in residents if resident.home == place.name]
    staff = [resident for resident in residents if resident.work == place.name]
    keepers = [r for r in staff if r.work_hours and re.search(r"\bopens?\b", r.habits)]
    shifts = [keeper.work_hours for keeper in keepers if keeper.work_hours]
    hours = Hours(min(s.start for s in shifts), max(s.end for s in shifts)) if shifts else None
    members = tuple(resident.name for resident in (*household, *staff))
    return replace(settled(place, residents), hours=hours, private=private, members=members)
