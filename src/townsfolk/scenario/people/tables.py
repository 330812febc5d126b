"""A table in any of its formats, as records of heading and value."""

from __future__ import annotations

import json
import re
from collections import Counter
from pathlib import Path
from typing import Any

from townsfolk.errors import InputError
from townsfolk.scenario.document import Document, Position
from townsfolk.scenario.files import MAX_DEPTH, decoded, parse_json, read_bytes, tidy
from townsfolk.scenario.people import grids
from townsfolk.scenario.people.headings import in_words, role_of

ENDINGS = (".csv", ".tsv", ".tab", ".xlsx", ".xlsm", ".json", ".jsonl", ".ndjson")
Record = dict[str, Any]
Rows = list[tuple[Record, Position]]
_UNIT = re.compile(r"(?i)\(.{1,20}\)|\[.{1,20}\]|years|yrs|units?|:?-+:?")
_TOTAL = re.compile(r"(?i)(?:grand )?totals?:?")


def names_a_table(value: object) -> bool:
    return isinstance(value, str) and value.lower().endswith((*ENDINGS, ".xls", ".ods"))


def knows_a_heading(record: Record) -> bool:
    inner = (key for value in record.values() if isinstance(value, dict) for key in value)
    return bool(grids.known_headings([*record, *inner]))


def read_table(path: Path, document: Document) -> Rows:
    """Rows that cannot be used become problems in `document`."""
    data = read_bytes(path)
    if data.startswith(b"\xd0\xcf\x11\xe0") or path.suffix.lower() == ".ods":
        raise InputError(
            f"{path}: an old, locked or OpenDocument workbook. Save it as xlsx or CSV."
        )
    if data.startswith(b"PK\x03\x04"):
        return _from_grid(_best_sheet(path, document), path, document)
    text = decoded(data, path)
    if "json" in path.suffix.lower() or re.match(r'\s*(?:\{\s*"|\[\s*\{)', text):
        return _from_json(text, path, document)
    return _from_grid(grids.delimited(text, path), path, document)


def _best_sheet(path: Path, document: Document) -> grids.Grid:
    sheets = {name: grid for name, grid in grids.sheets(path).items() if grid}
    if len(sheets) < 2:
        return next(iter(sheets.values()), [])
    known = {n: grids.known_headings(grid[_header(grid)][1]) for n, grid in sheets.items()}
    best = max(known, key=known.__getitem__)
    document.notes.append(f"{path}: read the sheet '{best}', and left out the others.")
    return sheets[best]


def _header(grid: grids.Grid) -> int:
    """The row with the most known headings, past any title that is narrower than the table."""
    top = [cells for _, cells in grid[: grids.HEADER_WITHIN]]
    filled = [sum(map(bool, cells)) for cells in top]
    usual = max(Counter(filled).items(), key=lambda pair: pair[::-1])[0]
    known = [grids.known_headings(cells) for cells in top]
    sure = [n for n in range(len(top)) if known[n] > 1 or known[n] == filled[n] >= usual]
    # With no heading to go by, it is the first row that is about as wide as the rest.
    first_full = next(n for n in range(len(top)) if filled[n] >= max(usual - 1, min(usual, 2)))
    return max([*sure, first_full], key=lambda n: (known[n], -n))


def _is_aside(cells: list[str], headings: list[str]) -> bool:
    """A total, a row of units, or a note that runs across the table."""
    if _TOTAL.fullmatch(cells[0]) or all(_UNIT.fullmatch(cell) for cell in cells if cell):
        return True
    alone = len(cells) == 1 < len(headings) and role_of(headings[0]) != "persona"
    return alone and bool(re.match(r"#|.*: |(?:\S+ ){6}", cells[0]))


def _from_grid(grid: grids.Grid, path: Path, document: Document) -> Rows:
    if not grid:
        raise InputError(f"{path}: the table is empty.")
    (line, headings), *body = grid[_header(grid) :]
    headings = [heading.lstrip("# ") for heading in headings]
    if not grids.known_headings(headings) and "text" not in map(str.lower, headings):
        if len(headings) < 2 or any(re.fullmatch(r"[\d.,]+", cell) for cell in headings):
            raise InputError(f"{path}:{line}: no header. Add a first row such as name,age,persona.")
        document.notes.append(f"{path}:{line}: took this row for the header.")
    for heading, count in Counter(in_words(heading) for heading in headings if heading).items():
        if count > 1:
            document.problem(Position(path, line), f"the column '{heading}' is there twice.")
    rows: Rows = []
    for line, cells in body:
        at = Position(path, line)
        if role_of(headings[-1]) == "memories":
            # History files leave commas unquoted, which splits the last column across cells.
            last = len(headings) - 1
            cells = [*cells[:last], ", ".join(cells[last:])] if cells[last:] else cells
        if [cell.casefold() for cell in cells] == [heading.casefold() for heading in headings]:
            continue
        if _is_aside(cells, headings):
            shown = " ".join(filter(None, cells))[:40]
            document.notes.append(f"{at}: left out '{shown}', as a note or a total.")
        elif len(cells) > len(headings):
            document.problem(
                at,
                f"{len(cells)} cells under {len(headings)} headings. Put quotes around text that "
                "holds the separator, or give the last column a heading.",
            )
        else:
            rows.append(({h: cell for h, cell in zip(headings, cells, strict=False) if h}, at))
    if not body:
        raise InputError(f"{path}:{line}: there are no rows under this header.")
    return rows


def _from_json(text: str, path: Path, document: Document) -> Rows:
    if is_json_lines(text):
        lines = [(n, line) for n, line in enumerate(text.split("\n"), 1) if line.strip()]
        values = [(parse_json(line, path, n), Position(path, n)) for n, line in lines]
    else:
        entries = enumerate(_entries(parse_json(text, path)), 1)
        values = [(value, Position(path, n, "entry")) for n, value in entries]
    if not 0 < len(values) <= grids.MAX_ROWS:
        raise InputError(f"{path}: a table needs from 1 to {grids.MAX_ROWS:,} entries.")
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
    values, by_column = list(data.values()), grids.known_headings(list(data)) > 1
    if values and all(isinstance(value, dict) for value in values):
        if by_column:
            return [{key: data[key].get(row) for key in data} for row in values[0]]
        if len(values) == 1 and not grids.known_headings(list(values[0])):
            return _entries(values[0])
        return [v if "name" in map(role_of, v) else {"name": k, **v} for k, v in data.items()]
    lists = {key: value for key, value in data.items() if isinstance(value, list) and value}
    if by_column and len(lists) == len(data) and len(set(map(len, values))) == 1:
        return [dict(zip(data, row, strict=True)) for row in zip(*values, strict=True)]
    tables = [rows for key, rows in lists.items() if len(data) == 1 or _holds_people(key, rows)]
    return max(tables, key=len) if tables else [data]


def _holds_people(key: str, rows: list[Any]) -> bool:
    named = re.search(r"(?i)resident|people|person|character|agent|npc|data|row|record|item", key)
    return bool(named) and isinstance(rows[0], dict)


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
    return (
        "" if value is None else tidy(f"{value:.12g}" if isinstance(value, float) else str(value))
    )
