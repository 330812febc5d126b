"""Recognising a file by what it holds, since names mislead, and taking what a town can use."""

from __future__ import annotations

import io
import re
import zipfile
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Any

from townsfolk.errors import InputError
from townsfolk.language.sentences import shorten
from townsfolk.scenario.archives import MAX_UNPACKED
from townsfolk.scenario.document import Document, Position
from townsfolk.scenario.files import decoded, parse_json, read_bytes
from townsfolk.scenario.importing import cards, tinytroupe
from townsfolk.scenario.maps.floorplan import Floorplan
from townsfolk.scenario.maps.tiled import read_floorplan
from townsfolk.scenario.people import tables
from townsfolk.scenario.people.columns import Entry, residents_from
from townsfolk.scenario.people.grids import Rows
from townsfolk.scenario.people.headings import known_headings
from townsfolk.scenario.smallville.simulation import is_simulation
from townsfolk.text import listed

MAX_FILES = 20_000
_KNOWN = "a table, a TinyTroupe persona, a character card, a Tiled map or a Smallville simulation"
_WORTH_OPENING = (*tables.ENDINGS, ".png", ".apng", ".charx", ".tmx", ".tmj", ".xls", ".ods")


class _UnrecognisedError(InputError):
    """The file is not of any kind that can be imported."""


@dataclass
class Finds:
    residents: list[tuple[Entry, Position]] = field(default_factory=list)
    plan: Floorplan | None = None
    notes: list[str] = field(default_factory=list)


def in_folder(folder: Path) -> Finds:
    """A file that cannot be used is reported and passed over."""
    paths = sorted(islice(folder.rglob("*"), MAX_FILES + 1))
    if len(paths) > MAX_FILES:
        raise InputError(f"{folder}: holds more than the limit of {MAX_FILES:,} files.")
    if simulations := [str(path) for path in paths if path.is_dir() and is_simulation(path)]:
        choice = shorten(", ".join(simulations), 500)
        raise InputError(f"{folder}: holds Smallville simulations. Import one of them: {choice}")
    if any(path.name == "maze_meta_info.json" for path in paths):
        raise InputError(f"{folder}: a Smallville map has no people. Import a simulation folder.")
    finds, others = Finds(), []
    for path in filter(Path.is_file, paths):
        if any(part.startswith((".", "~$", "__MACOSX")) for part in path.relative_to(folder).parts):
            continue
        try:
            if path.suffix.lower() not in _WORTH_OPENING:
                raise _UnrecognisedError
            _add(finds, in_file(path, among_others=True), path)
        except _UnrecognisedError:
            others.append(path.name)
        except InputError as error:
            finds.notes.append(f"Left out {str(error).splitlines()[0]}")
    if not finds.residents and not finds.plan:
        raise InputError("\n".join([*finds.notes, f"{folder}: nothing here is {_KNOWN}."]))
    if others:
        finds.notes.append(f"Took no residents from {shorten(listed(others), 300)}.")
    return finds


def _add(finds: Finds, more: Finds, path: Path) -> None:
    if finds.plan and more.plan:
        raise InputError(f"{path}: a town has one map.")
    finds.residents += more.residents
    finds.notes += more.notes
    finds.plan = finds.plan or more.plan


def in_file(path: Path, among_others: bool = False) -> Finds:
    data, ending = read_bytes(path, MAX_UNPACKED), path.suffix.lower()
    if data.startswith(cards.PNG):
        if (card := cards.card_in_png(data, path)) is None:
            raise _UnrecognisedError(f"{path}: this image holds no character card.")
        return _characters([card], path, cards_only=True)
    if zipfile.is_zipfile(io.BytesIO(data)):
        if (card := cards.card_in_archive(path)) is not None:
            return _characters([card], path, cards_only=True)
        if b"xl/workbook" not in data and ending != ".ods":
            raise _UnrecognisedError(f"{path}: holds no card.json and no workbook. Unpack it.")
    elif ending in (".yaml", ".yml"):
        raise InputError(
            f"{path}: a YAML scenario needs no importing. Give it to `check` or `run`."
        )
    elif ending != ".xls":
        notes: list[str] = []
        try:
            text = decoded(data, path, notes).strip()
        except InputError as error:
            raise _UnrecognisedError(f"{path}: this is not {_KNOWN}.") from error
        if finds := _in_text(text, path):
            finds.notes += notes
            return finds
    return _table(path, among_others)


def _in_text(text: str, path: Path) -> Finds | None:
    if text.startswith("<"):
        if re.search(r"<map\b", text[:2000]):
            return _map(path)
        kind = "a Tiled tileset, not a map" if "<tileset" in text[:2000] else f"not {_KNOWN}"
        raise _UnrecognisedError(f"{path}: this is {kind}.")
    if not re.match(r'\{\s*"|\[\s*\{', text) or tables.is_json_lines(text):
        return None
    data = parse_json(text, path)
    if isinstance(data, dict) and {"layers", "tilewidth"} <= data.keys():
        return _map(path)
    if isinstance(data, dict) and (
        "tilewidth" in data or data.get("type") in ("template", "world")
    ):
        raise _UnrecognisedError(f"{path}: this belongs with a Tiled map, and is not one.")
    if isinstance(data, dict) and ("entries" in data or data.get("spec") == "lorebook_v3"):
        raise InputError(f"{path}: this is a lorebook with no character. Import its card.")
    if isinstance(data, dict) and not {"$defs", "dependencies"}.isdisjoint(data):
        raise _UnrecognisedError(f"{path}: this is not {_KNOWN}.")
    each = data if isinstance(data, list) else [data]
    known = all(cards.is_card(one) or tinytroupe.is_agent(one) for one in each)
    return _characters(each, path) if known else None


def _characters(each: list[Any], path: Path, cards_only: bool = False) -> Finds:
    finds = Finds()
    for n, one in enumerate(each, 1):
        kind = cards if cards_only or cards.is_card(one) else tinytroupe
        finds.residents.append(
            (kind.resident_of(one, path, finds.notes), Position(path, n, "entry"))
        )
    return finds


def _map(path: Path) -> Finds:
    plan = read_floorplan(path)
    rows = [(person, Position(path, 1)) for person in plan.people]
    people = _people(rows, Document(path), [place.name for place in plan.places])
    shut = [f"{path}: left out '{room}', which nobody can reach." for room in plan.unreachable]
    return Finds(people.residents, plan, [*plan.notes, *people.notes, *shut])


def _table(path: Path, among_others: bool) -> Finds:
    document = Document(path)
    rows = tables.read_table(path, document)
    document.refuse_if_faulty()
    # Any JSON object would pass for one nameless resident.
    inner = (value for row, _ in rows for value in (row, *row.values()) if isinstance(value, dict))
    if (among_others or len(rows) < 2) and not any(map(known_headings, inner)):
        raise _UnrecognisedError(
            f"{path}: this is not {_KNOWN}. A table needs a name, age or persona."
        )
    return _people(rows, document, [])


def _people(rows: Rows, document: Document, places: list[str]) -> Finds:
    entries = residents_from(rows, document, places)
    document.refuse_if_faulty()
    return Finds(entries, None, list(dict.fromkeys(document.notes)))
