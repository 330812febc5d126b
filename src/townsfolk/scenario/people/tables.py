"""A table of people or memories in any of its formats, as records of heading and value."""

from __future__ import annotations

import json
import re
from pathlib import Path
from typing import Any

from townsfolk.errors import InputError
from townsfolk.scenario.document import Document, Position
from townsfolk.scenario.files import MAX_DEPTH, parse_json, read_bytes, read_text, tidy
from townsfolk.scenario.people.grids import MAX_ROWS, Rows, read_grid, shown
from townsfolk.scenario.people.headings import known_headings, role_of, weight

ENDINGS = (".csv", ".tsv", ".tab", ".xlsx", ".xlsm", ".json", ".jsonl", ".ndjson")
_JSON = re.compile(rb'\W*?(?:json\s+)?(?:\{\s*"|\[\s*\{)')


def names_a_table(value: object) -> bool:
    return isinstance(value, str) and value.lower().endswith((*ENDINGS, ".xls", ".ods"))


def read_table(path: Path, document: Document) -> Rows:
    """Rows that cannot be used become problems in `document`."""
    if "json" in path.suffix.lower() or _JSON.match(read_bytes(path)):
        return _from_json(read_text(path, notes=document.notes), path, document)
    headings, top, rows = read_grid(path, document, weight)
    unlikely = len(headings) < 2 or any(re.fullmatch(r"[\d.,]+", cell) for cell in headings)
    if unlikely and not set(map(role_of, headings)) - {"", "id"}:
        raise InputError(f"{top}: no header. Add a first row such as name,age,persona.")
    if role_of(headings[0]) == "name":
        _check_names(rows, headings, top, document)
    if not rows and not document.is_faulty:
        raise InputError(f"{top}: there are no rows under this header.")
    return [({h: tidy(c) if "\n" in c else c for h, c in row.items()}, at) for row, at in rows]


def _check_names(rows: Rows, headings: list[str], top: Position, document: Document) -> None:
    """The first column may hold headings too: of its rows, or of a section."""
    names = [row.get(headings[0], "") for row, _ in rows]
    if known_headings(names[:30]) > known_headings(headings):
        document.problem(top, "the headings run down the side. Give each person a row.")
    alone = [sum(map(bool, row.values())) == 1 for row, _ in rows]
    for n, name in enumerate(names[:-1]):
        if alone[n] and name.rstrip(":").isalpha() and " " in names[n + 1] and not alone[n + 1]:
            advice = "If so, put - in the next cell. If it heads a section, delete the row."
            document.problem(rows[n][1], f"is '{name[:40]}' a person? {advice}")


def _from_json(text: str, path: Path, document: Document) -> Rows:
    if is_json_lines(text):
        lines = [(n, line) for n, line in enumerate(text.split("\n"), 1) if line.strip()]
        values = [(parse_json(line, path, n), Position(path, n)) for n, line in lines]
    else:
        entries = enumerate(_entries(parse_json(text, path)), 1)
        values = [(value, Position(path, n, "entry")) for n, value in entries]
    if not 0 < len(values) <= MAX_ROWS:
        raise InputError(f"{path}: a table needs from 1 to {MAX_ROWS:,} entries.")
    rows: Rows = []
    for value, at in values:
        if isinstance(value, str):
            value = {"name" if len(value.split()) <= 4 and len(value) < 40 else "persona": value}
        if isinstance(value, dict):
            rows.append((as_text(value, at), at))
        else:
            document.problem(at, 'expected an object here, such as {"name": "Ida Marsh"}.')
    return rows


def is_json_lines(text: str) -> bool:
    first, _, rest = text.strip().partition("\n")
    try:
        return bool(rest) and isinstance(json.loads(first, strict=False), dict | str)
    except (ValueError, RecursionError):
        return False


def _entries(data: Any) -> list[Any]:
    """A list; or one under a key; or an object by name, or by column; or a single entry."""
    if not isinstance(data, dict):
        return data if isinstance(data, list) else [data]
    values, by_column = list(data.values()), known_headings(list(data)) > 1
    if values and all(isinstance(value, dict) for value in values):
        if by_column:
            return [{key: data[key].get(row) for key in data} for row in values[0]]
        if len(values) == 1 and not known_headings(list(values[0])):
            return _entries(values[0])
        return [v if "name" in map(role_of, v) else {"name": k, **v} for k, v in data.items()]
    lists = {key: value for key, value in data.items() if isinstance(value, list) and value}
    if by_column and len(lists) == len(data) and len(set(map(len, values))) == 1:
        return [dict(zip(data, row, strict=True)) for row in zip(*values, strict=True)]
    named = re.compile(r"(?i)resident|people|person|character|agent|npc|data|row|record|item")
    tables = [
        v for k, v in lists.items() if len(data) == 1 or (named.search(k) and type(v[0]) is dict)
    ]
    return max(tables, key=len, default=[data])


def as_text(value: Any, at: Position, depth: int = 0) -> Any:
    """The same shape, with every single value as text."""
    if depth > MAX_DEPTH:
        raise InputError(f"{at}: nested more than {MAX_DEPTH} deep.")
    if isinstance(value, dict):
        return {tidy(key): as_text(inner, at, depth + 1) for key, inner in value.items()}
    if isinstance(value, list):
        return [as_text(inner, at, depth + 1) for inner in value]
    if isinstance(value, bool):
        return "yes" if value else "no"
    return tidy(shown(value))
