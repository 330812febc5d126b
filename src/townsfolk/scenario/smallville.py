"""A simulation folder of the reference implementation, read as a scenario."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Annotated, TypeVar

from pydantic import AfterValidator, BaseModel, Field, TypeAdapter, ValidationError

from townsfolk.errors import InputError
from townsfolk.mind.identity import Identity, Seed
from townsfolk.scenario import furnishing, rhythm
from townsfolk.scenario.files import read_json, tidy
from townsfolk.scenario.schema import Moment
from townsfolk.scenario.smallville_map import name_part, read_map
from townsfolk.scenario.town import Scenario
from townsfolk.text import as_sentence, suggestion, words
from townsfolk.world.clock import Hours
from townsfolk.world.mentions import mentioned_place
from townsfolk.world.places import Atlas, Place, Room, Spot

_USUAL_MAP = Path("static_dirs/assets/the_ville/matrix")
Prose = Annotated[str, AfterValidator(lambda text: as_sentence(tidy(text.replace("*", ""))))]
T = TypeVar("T")


class _Meta(BaseModel):
    curr_time: Moment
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


class _Node(BaseModel):
    description: Prose
    poignancy: int


def is_simulation(folder: Path) -> bool:
    return (folder / "reverie" / "meta.json").is_file()


def read_simulation(folder: Path, matrix: Path | None, notify: Callable[[str], None]) -> Scenario:
    meta = _read(folder / "reverie" / "meta.json", _Meta)
    matrix = matrix or folder.resolve().parent.parent / _USUAL_MAP
    if not matrix.is_dir():
        raise InputError(f"{matrix}: no map here. Give the map's `matrix` folder with --map.")
    places, ground = read_map(matrix)
    atlas = Atlas(places)
    folders = {tidy(n): folder / "personas" / n / "bootstrap_memory" for n in meta.persona_names}
    scratches = {name: _read(at / "scratch.json", _Scratch) for name, at in folders.items()}
    beds = {name: _bed(atlas, scratches[name], at) for name, at in folders.items()}
    homes = {bed.place.name for bed in beds.values()}
    homes |= {place.name for place in places if any(map(furnishing.bed_in, place.rooms))}
    public = [place for place in places if place.name not in homes]
    residents = [
        _identity(name, at, scratches[name], beds[name], atlas, public)
        for name, at in folders.items()
    ]
    places = [_settled(place, place.name in homes, residents) for place in places]
    notify(
        "Using the paper's retrieval and reflection settings, not the folder's. Workplaces and "
        "opening hours are read from each daily_plan_req; bathrooms hold one person."
    )
    if any(resident.memories for resident in residents):
        notify("The folder's memories become seeds: their times and evidence are left out.")
    name = meta.maze_name.replace("_", " ").title()
    return Scenario(name, meta.curr_time, tuple(places), ground, tuple(residents))


def _read(path: Path, shape: type[T]) -> T:
    try:
        return TypeAdapter(shape).validate_python(read_json(path))
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(f"{path}: {'.'.join(map(str, first['loc']))}: {first['msg']}.") from error


def _bed(atlas: Atlas, scratch: _Scratch, folder: Path) -> Spot:
    path = "/".join(map(name_part, scratch.living_area.split(":")[1:3]))
    if path not in atlas.spots:
        raise InputError(
            f"{folder / 'scratch.json'}: living_area: '{scratch.living_area}' is not a room that "
            f"can be reached on the map. {suggestion(path, atlas.spots)}"
        )
    return replace(atlas[path], thing=furnishing.bed_in(atlas[path].room))


def _identity(
    name: str, folder: Path, scratch: _Scratch, bed: Spot, atlas: Atlas, public: list[Place]
) -> Identity:
    work, hours = _job(scratch.daily_plan_req, public)
    tree = _read(folder / "spatial_memory.json", dict[str, dict[str, dict[str, list[str]]]])
    known = [
        f"{name_part(sector)}/{name_part(arena)}"
        for world in tree.values()
        for sector, arenas in world.items()
        for arena in arenas
    ]
    for place in filter(None, (bed.place, work)):
        known += [Spot(place, room).room_path for room in place.rooms]
    nodes_file = folder / "associative_memory" / "nodes.json"
    nodes = _read(nodes_file, dict[str, _Node]) if nodes_file.exists() else {}
    return Identity(
        name,
        f"{scratch.innate} {scratch.learned}".strip(),
        bed.path,
        rhythm.waking_hours(scratch.lifestyle, hours, None, None),
        scratch.age,
        scratch.currently.removeprefix("Status:").strip(),
        scratch.daily_plan_req,
        rhythm.dinner_time(scratch.lifestyle),
        work.name if work else None,
        hours,
        tuple(
            Seed(node.description, min(10, max(1, node.poignancy)))
            for node in reversed(nodes.values())
            if node.description and not node.description.endswith("is idle.")
        ),
        tuple(path for path in dict.fromkeys(known) if path in atlas.spots),
    )


def _job(habits: str, public: list[Place]) -> tuple[Place | None, Hours | None]:
    """A habit that names a place and a time is a job there."""
    place, times = mentioned_place(habits, public), rhythm.times_in(habits)
    if place is None or not times:
        return None, None
    end = times[-1] if len(times) > 1 else max(rhythm.OFFICE_HOURS.end, times[0] + 4 * 60)
    return place, Hours.between(times[0], end)


def _settled(place: Place, private: bool, residents: list[Identity]) -> Place:
    """The place with its people, its hours and its rooms' owners."""
    household = [resident for resident in residents if resident.home == place.name]
    staff = [resident for resident in residents if resident.work == place.name]
    keepers = [r for r in staff if r.work_hours and re.search(r"\bopens?\b", r.habits)]
    shifts = [keeper.work_hours for keeper in keepers if keeper.work_hours]
    hours = Hours(min(s.start for s in shifts), max(s.end for s in shifts)) if shifts else None
    rooms = [replace(room, owners=_owners(place, room, household)) for room in place.rooms]
    # Visitors come into a shared room with somewhere to sit.
    rooms.sort(
        key=lambda r: (r.capacity == 1, bool(r.owners), bool(furnishing.bed_in(r)), -len(r.things))
    )
    rooms.sort(key=lambda room: "common" not in room.name)
    rooms[0] = replace(rooms[0], owners=())
    members = tuple(resident.name for resident in (*household, *staff))
    return replace(place, rooms=tuple(rooms), hours=hours, private=private, members=members)


def _owners(place: Place, room: Room, household: list[Identity]) -> tuple[str, ...]:
    path = f"{Spot(place, room).room_path}/"
    named = (r for r in household if f"{r.bed}/".startswith(path) or r.name in room.name)
    if owners := tuple(resident.name for resident in named):
        return owners
    for sign, pronouns in ((("man", "men"), {"he", "his"}), (("woman", "women"), {"she", "her"})):
        if words(room.name)[0] in sign:
            described = (r for r in household if pronouns & set(words(f"{r.persona} {r.goal}")))
            return tuple(resident.name for resident in described)
    return ()
