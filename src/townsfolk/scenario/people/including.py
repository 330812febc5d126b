"""Bringing into a document the residents and memories that it only points to or describes."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Any

from townsfolk.errors import InputError
from townsfolk.scenario.document import Document, Items, Keys, Position
from townsfolk.scenario.people.columns import residents_from
from townsfolk.scenario.people.grids import Rows
from townsfolk.scenario.people.names import Namer, name_the_nameless
from townsfolk.scenario.people.population import drawn
from townsfolk.scenario.people.tables import names_a_table, read_table
from townsfolk.scenario.schema import PopulationSpec, ResidentSpec
from townsfolk.text import suggestion


def read_tables(document: Document, places: list[str]) -> None:
    """Put the rows of each table in the place of its name."""
    data = document.data
    if not isinstance(data, Keys):
        return
    if "agent_config" in data and "residents" not in data:
        _lone_character(data)
    if not isinstance(data.get("residents"), str | Items):
        return
    given = _listed(data, "residents")
    names = (entry.get("name") if isinstance(entry, Keys) else entry for entry in given)
    namer, residents = Namer(name for name in names if isinstance(name, str)), Items()
    for entry, at in zip(given, given.at, strict=True):
        if names_a_table(entry):
            for row in _residents(_rows(entry, at, document), namer, document, places):
                residents.put(*row)
            continue
        table = entry.get("memories", "") if isinstance(entry, Keys) else ""
        # A lone memory may end in a file's name: "I deleted accounts.csv".
        if names_a_table(table) and (" " not in table or beside(document, table).exists()):
            entry["memories"] = _memories(_rows(table, entry.at["memories"], document))
        residents.put(entry, at)
    data["residents"] = residents


def draw_population(
    document: Document, spec: PopulationSpec, taken: list[str], places: list[str]
) -> None:
    at = document.position(("population",))
    rows = [({"name": ""} | record, at) for record in drawn(spec, document)]
    residents = _listed(document.data, "residents") if "residents" in document.data else Items()
    for row in _residents(rows, Namer(taken), document, places):
        residents.put(*row)
    document.data.put("residents", residents, at)


def beside(document: Document, name: str) -> Path:
    return document.path.parent / name.replace("\\", "/")


def missing(path: Path) -> str:
    """What to say of a file that a scenario names, and that is not there."""
    others = sorted(file.name for file in path.parent.glob("*") if file.is_file())
    return f"there is no file {path}. {suggestion(path.name, others) if others else ''}".strip()


def _lone_character(data: Keys) -> None:
    """A game's character sheet is a town of one."""
    resident, at = Keys(), data.at["agent_config"]
    for key in ResidentSpec.model_fields:
        if key in data:
            resident.put(key, data.pop(key), data.at[key])
    if "name" not in resident:
        resident.put("name", Namer().fresh(), at)
    data.put("residents", Items([(resident, at)]), at)


def _listed(data: Keys, key: str) -> Items:
    value = data[key]
    return value if isinstance(value, Items) else Items([(value, data.at[key])])


def _rows(name: str, at: Position, document: Document) -> Rows:
    path = beside(document, name)
    try:
        if path.is_file():
            return read_table(path, document)
        document.problem(at, missing(path))
    except InputError as error:
        if path == document.path:
            raise
        document.problem(at, str(error))
    return []


def _residents(rows: Rows, namer: Namer, document: Document, places: list[str]) -> Rows:
    entries = residents_from(rows, document, places)
    is_drawn = rows and rows[0][1] == document.data.at.get("population")
    if (nameless := name_the_nameless(entries, namer)) and not is_drawn:
        hint = " To use your own, head their column `name`." * (nameless == len(rows))
        note = f"made up names for the {nameless:,} without one.{hint}"
        document.notes.append(f"{rows[0][1].path}: {note}")
    return [(placed(entry, at), at) for entry, (_, at) in zip(entries, rows, strict=True)]


def _memories(rows: Rows) -> Items:
    memories = Items()
    for record, at in rows:
        memory = {h.lower(): v for h, v in record.items() if v and not h.startswith("Unnamed")}
        if isinstance(memory.get("evidence"), str):
            memory["evidence"] = re.findall(r"[^\s,;]+", memory["evidence"])
        memories.put(placed(memory, at), at)
    return memories


def placed(value: Any, at: Position) -> Any:
    if isinstance(value, list):
        return Items((placed(item, at), at) for item in value)
    if not isinstance(value, dict):
        return value
    keys = Keys()
    for key, inner in value.items():
        keys.put(key, placed(inner, at), at)
    return keys
