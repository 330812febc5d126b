"""Bringing into a document the residents and memories that it only points to or describes."""

from __future__ import annotations

import re

from townsfolk.errors import InputError
from townsfolk.scenario.document import Document, Items, Keys, Position, entries, placed
from townsfolk.scenario.people.columns import residents_from
from townsfolk.scenario.people.grids import Rows
from townsfolk.scenario.people.names import Namer, name_the_nameless
from townsfolk.scenario.people.population import drawn, sampled
from townsfolk.scenario.people.tables import names_a_table, read_table
from townsfolk.scenario.schema import PopulationSpec, ResidentSpec


def read_tables(document: Document, places: list[str]) -> None:
    """Put the rows of each table in the place of its name."""
    data = document.data
    if not isinstance(data, Keys):
        return
    if "agent_config" in data and "residents" not in data:
        _lone_character(data)
    if not isinstance(data.get("residents"), str | Items):
        return
    given = entries(data, "residents")
    names = (entry.get("name") if isinstance(entry, Keys) else entry for entry, _ in given)
    namer, residents = Namer(name for name in names if isinstance(name, str)), []
    for entry, at in given:
        if names_a_table(entry):
            residents += _residents(_rows(entry, at, document), namer, document, places)
            continue
        table = entry.get("memories", "") if isinstance(entry, Keys) else ""
        # A lone memory may end in a file's name: "I deleted accounts.csv".
        if names_a_table(table) and (" " not in table or document.beside(table).exists()):
            entry["memories"] = _memories(_rows(table, entry.at["memories"], document))
        residents.append((entry, at))
    data["residents"] = Items(residents)


def draw_population(
    document: Document, spec: PopulationSpec, taken: list[str], places: list[str]
) -> None:
    at = document.position(("population",))
    records = drawn(spec, document)
    if spec.table:
        table = _rows(spec.table, document.position(("population", "from")), document)
        real = sampled(spec, table, document)
        records = [row | traits for row, traits in zip(real, records, strict=False)]
    elif spec.weight or spec.columns:
        document.problem(at, "`weight` and `columns` need `from`, the table to draw from.")
    rows = [({"name": ""} | record, at) for record in records]
    people = entries(document.data, "residents") + _residents(rows, Namer(taken), document, places)
    document.data.put("residents", Items(people), at)


def _lone_character(data: Keys) -> None:
    """A game's character sheet is a town of one."""
    resident, at = Keys(), data.at["agent_config"]
    for key in ResidentSpec.model_fields:
        if key in data:
            resident.put(key, data.pop(key), data.at[key])
    if "name" not in resident:
        resident.put("name", Namer().fresh(), at)
    data.put("residents", placed([resident], at), at)


def _rows(name: str, at: Position, document: Document) -> Rows:
    try:
        return read_table(document.file(name), document)
    except InputError as error:
        if document.beside(name) == document.path:
            raise
        document.problem(at, str(error))
    return []


def _residents(rows: Rows, namer: Namer, document: Document, places: list[str]) -> Rows:
    people = residents_from(rows, document, places, attributes=True)
    is_drawn = rows and rows[0][1] == document.data.at.get("population")
    if (nameless := name_the_nameless([entry for entry, _ in people], namer)) and not is_drawn:
        hint = " To use your own, head their column `name`." * (nameless == len(rows))
        note = f"made up names for the {nameless:,} without one.{hint}"
        document.notes.append(f"{rows[0][1].path}: {note}")
    return [(placed(entry, at), at) for entry, at in people]


def _memories(rows: Rows) -> Items:
    memories = Items()
    for record, at in rows:
        memory = {h.lower(): v for h, v in record.items() if v and not h.startswith("Unnamed")}
        if isinstance(memory.get("evidence"), str):
            memory["evidence"] = re.findall(r"[^\s,;]+", memory["evidence"])
        memories.put(placed(memory, at), at)
    return memories
