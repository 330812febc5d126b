"""From another program's files to the files of an ordinary scenario."""

from __future__ import annotations

import json
from collections.abc import Callable, Sequence
from pathlib import Path

from townsfolk.errors import InputError
from townsfolk.scenario.authored import build
from townsfolk.scenario.document import Document, Items, Position, placed
from townsfolk.scenario.files import name_part
from townsfolk.scenario.furnishing import bed_in
from townsfolk.scenario.history import read_history
from townsfolk.scenario.importing import detection
from townsfolk.scenario.importing.simulations import simulation_files
from townsfolk.scenario.maps.floorplan import Floorplan
from townsfolk.scenario.maps.tiled_writing import MAP_FILE, map_files
from townsfolk.scenario.people.columns import Entry
from townsfolk.scenario.people.names import Namer, name_the_nameless
from townsfolk.scenario.smallville.simulation import is_simulation
from townsfolk.scenario.sources import load_scenario
from townsfolk.scenario.values import MAX_NAME
from townsfolk.scenario.writing import Files, town_file, without_gaps

_WRITTEN_OUT = 300_000
"""The most characters of residents that go into town.yaml. More are quicker read from a table."""
_TABLE, _NEWCOMERS = "residents.jsonl", 2
_ORDER = ("name", "age", "persona", "goal", "habits", "home", "work")


def imported(
    source: Path, history: Path | None, matrix: Path | None, notify: Callable[[str], None]
) -> Files:
    heading = f"Imported from {source.resolve().name}."
    if is_simulation(source):
        return simulation_files(load_scenario(source, history, matrix, notify), heading)
    if not source.exists():
        raise InputError(f"{source}: no such file or folder.")
    if matrix:
        raise InputError(f"{source}: --map is for Smallville folders, and this is not one.")
    found = detection.in_folder(source) if source.is_dir() else detection.in_file(source)
    if found.plan and not found.residents:
        found.residents = [(entry, Position(source, 1)) for entry in _newcomers(found.plan)]
        found.notes.append("The map marks no characters, so two newcomers live there. Edit them.")
    residents = _named([entry for entry, _ in found.residents], found.notes)
    if history:
        whispers = read_history([entry["name"] for entry in residents], history, notify)
        for entry in residents:
            entry["memories"] = [*entry.get("memories", ()), *whispers[entry["name"]]]
    residents = [without_gaps({**dict.fromkeys(_ORDER), **entry}) for entry in residents]
    _try_out(residents, [at for _, at in found.residents], source)
    for note in found.notes:
        notify(note)
    town: Entry = {"name": name_part(source.resolve().name.partition(".")[0])[:MAX_NAME]}
    files: Files = {}
    if plan := found.plan:
        town["map"] = MAP_FILE
        town["places"] = [{"name": place.name, "about": place.about} for place in plan.places]
        town["places"] *= not all(any(map(bed_in, place.rooms)) for place in plan.places)
        files = map_files(plan.places, plan.ground, plan.art)
    # Under "work", a table's cell may be an occupation.
    rows = ({"workplace" if k == "work" else k: v for k, v in one.items()} for one in residents)
    table = "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)
    town["residents"] = residents if len(table) <= _WRITTEN_OUT else _TABLE
    files |= {} if len(table) <= _WRITTEN_OUT else {_TABLE: table.encode()}
    return town_file(town, heading) | files


def _newcomers(plan: Floorplan) -> list[Entry]:
    homes = [place.name for place in plan.places if any(map(bed_in, place.rooms))] or [""]
    return [
        {"name": "", "persona": "A newcomer, keen to meet the neighbours.", "home": home}
        for home in (homes * _NEWCOMERS)[:_NEWCOMERS]
    ]


def _named(entries: list[Entry], notes: list[str]) -> list[Entry]:
    for entry in entries:
        entry["name"] = name_part(entry["name"])
    if nameless := name_the_nameless(entries, Namer()):
        notes.append(f"Made up names for the {nameless:,} who had none.")
    namer, namesakes = Namer(), 0
    for entry in entries:
        name = namer.distinct(entry["name"])
        namesakes += name != entry["name"]
        entry["name"] = name
    if namesakes:
        notes.append(f"Numbered the {namesakes:,} whose name was already taken.")
    return entries


def _try_out(residents: list[Entry], positions: Sequence[Position], source: Path) -> None:
    """Find any mistake while it can still be named by its line in the source."""
    entries = Items((placed(entry, at), at) for entry, at in zip(residents, positions, strict=True))
    build(Document(source, placed({"residents": entries}, Position(source, 1))), lambda _: None)
