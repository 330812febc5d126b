"""Finding and reading whatever a user gave as a scenario."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from os import PathLike
from pathlib import Path

from townsfolk.errors import InputError
from townsfolk.mind.identity import Seed
from townsfolk.scenario.additions import enlarged
from townsfolk.scenario.authored import build
from townsfolk.scenario.document import Document, Position, placed
from townsfolk.scenario.files import read_json
from townsfolk.scenario.history import read_history
from townsfolk.scenario.people.tables import names_a_table
from townsfolk.scenario.smallville.simulation import is_simulation, read_simulation
from townsfolk.scenario.town import Scenario, uncollected
from townsfolk.scenario.yaml_tree import read_document
from townsfolk.text import listed

File = str | PathLike[str]
DEFAULT_TOWN = "wrenmouth"
_OTHER_PROGRAMS = {"spec", "first_mes", "type", "tilesets"}
_SHIPPED = Path(__file__).parent.parent / "towns"


def load_scenario(
    source: File | None,
    history: File | None = None,
    matrix: File | None = None,
    notify: Callable[[str], None] = lambda _: None,
) -> Scenario:
    path = _locate(source or DEFAULT_TOWN)
    if path.is_dir():
        scenario = read_simulation(path, Path(matrix) if matrix else None, notify)
    elif matrix:
        raise InputError(f"{path}: --map is for Smallville folders; this town lays out its own.")
    else:
        with uncollected():
            scenario = build(_document(path), notify)
    if history:
        told = read_history([r.name for r in scenario.residents], Path(history), notify)
        seeded = (
            replace(r, memories=(*r.memories, *map(Seed, told[r.name]))) for r in scenario.residents
        )
        scenario = replace(scenario, residents=tuple(seeded))
    return scenario


def with_additions(
    source: File, notify: Callable[[str], None], town: Scenario, now: datetime
) -> Scenario:
    if (path := _locate(source)).is_dir():
        raise InputError(f"{path}: not a scenario yet. `townsfolk import` makes one of it.")
    document = _document(path)
    larger = enlarged(town, document, now)
    # New places always get ground of their own, so that needs no remark.
    for note in (note for note in dict.fromkeys(document.notes) if "is not on the map" not in note):
        notify(note)
    return larger


def _document(path: Path) -> Document:
    ending = path.suffix.lower()
    data = read_json(path) if ending == ".json" else None
    keys = {key.lower() for key in data} if isinstance(data, dict) else set()
    if ending in (".png", ".charx", ".tmx", ".tmj") or keys & _OTHER_PROGRAMS:
        raise InputError(f"{path}: not a scenario yet. `townsfolk import` makes one of it.")
    # JSON is YAML too, so a scenario may be written in it.
    if names_a_table(path.name) and not keys & {"residents", "population", "agent_config"}:
        return Document(path, placed({"residents": path.name}, Position(path, 1)))
    return read_document(path, "A scenario needs at least `residents:`.")


def _locate(source: File) -> Path:
    path = Path(source).expanduser()
    shipped = {file.stem: file for file in sorted(_SHIPPED.glob("*.yaml"))}
    if path.is_file() or is_simulation(path):
        return path
    for name in ("town.yaml", "town.yml"):
        if (path / name).is_file():
            return path / name
    if str(source).lower() in shipped:
        return shipped[str(source).lower()]
    if path.is_dir():
        raise InputError(f"{path}: this folder holds neither town.yaml nor reverie/meta.json.")
    raise InputError(f"{path}: no such file or folder. The shipped towns are: {listed(shipped)}.")
