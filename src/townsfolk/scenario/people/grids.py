"""The cells of a delimited file or a workbook, row by row."""

from __future__ import annotations

import csv
import io
import re
import warnings
from collections import Counter
from datetime import datetime, time
from itertools import islice
from pathlib import Path

from townsfolk.errors import InputError
from townsfolk.scenario import archives
from townsfolk.scenario.files import MAX_BYTES, tidy
from townsfolk.scenario.people.headings import role_of

MAX_ROWS, MAX_COLUMNS, MAX_CELLS = 200_000, 1_000, 5_000_000
HEADER_WITHIN = 30
Grid = list[tuple[int, list[str]]]
"""The rows that hold something, each with its line."""


def delimited(text: str, path: Path) -> Grid:
    csv.field_size_limit(MAX_BYTES)
    if hint := re.match(r"(?i)\"?sep=(.)\"?[,;\t]*\n", text):
        delimiter, text = hint[1], text[hint.end() - 1 :]
    else:
        delimiter = max(",;\t|", key=lambda candidate: _fit(text[:100_000], candidate))
    lines = text.split("\n")
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=delimiter, skipinitialspace=True)
    grid: Grid = []
    above = 0
    for row in reader:
        if reader.line_num > above + 1:
            _check_quotes(lines[above : reader.line_num], delimiter, f"{path}:{above + 1}")
        _add(grid, above + 1, row, path)
        above = reader.line_num
    if grid and grid[-1][0] == len(lines) and lines[-1].count('"') % 2:
        _check_quotes(lines[-1:], delimiter, f"{path}:{len(lines)}")
    return grid


def _fit(sample: str, delimiter: str) -> tuple[int, int, int]:
    """The right delimiter uncovers known headings, and cuts the rows into equal numbers."""
    reader = csv.reader(io.StringIO(sample), delimiter=delimiter, skipinitialspace=True)
    rows = list(islice(filter(any, reader), HEADER_WITHIN))
    widths = Counter(len(row) for row in rows if len(row) > 1)
    width, count = max(widths.items(), key=lambda pair: pair[::-1], default=(1, 0))
    return max(map(known_headings, rows), default=0), count if count == len(rows) else 0, width


def known_headings(row: list[str]) -> int:
    return len({role_of(cell) for cell in row} - {None, "id"})


def _check_quotes(lines: list[str], delimiter: str, at: str) -> None:
    """A quotation mark that is never closed would swallow the rows after it."""
    closed = (re.sub(rf'" +(?={re.escape(delimiter)}|$)', '"', line) + "\n" for line in lines)
    try:
        list(csv.reader(closed, delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error as error:
        raise InputError(
            f'{at}: not valid CSV (a quotation is never closed). Close it, or write " as "".'
        ) from error


def sheets(path: Path) -> dict[str, Grid]:
    """Each visible sheet, by its name. A formula gives the value that was saved with it."""
    import openpyxl

    with archives.opened(path) as archive, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        found: dict[str, Grid] = {}
        try:
            assert archive.fp
            book = openpyxl.load_workbook(archive.fp, read_only=True, data_only=True)
            cells = 0
            for sheet in (sheet for sheet in book.worksheets if sheet.sheet_state == "visible"):
                sheet.reset_dimensions()
                grid = found[sheet.title] = []
                for line, row in enumerate(sheet.iter_rows(values_only=True), 1):
                    if (cells := cells + len(row) + 1) > MAX_CELLS:
                        raise InputError(f"{path}: more than the limit of {MAX_CELLS:,} cells.")
                    _add(grid, line, [_shown(value) for value in row], path)
        except InputError:
            raise
        # A damaged workbook raises whatever the part that was being read happens to.
        except Exception as error:
            raise InputError(f"{path}: not a workbook that can be read. Save it as CSV.") from error
    return found


def _shown(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.12g}"
    if isinstance(value, datetime):
        return value.isoformat(" ", "seconds").removesuffix(" 00:00:00")
    if isinstance(value, time):
        return value.isoformat("minutes")
    return "" if value is None else str(value)


def _add(grid: Grid, line: int, row: list[str], path: Path) -> None:
    cells = [tidy(cell) for cell in row]
    while cells and not cells[-1]:
        cells.pop()
    if len(cells) > MAX_COLUMNS or len(grid) > MAX_ROWS:
        limits = f"{MAX_ROWS:,} rows or {MAX_COLUMNS:,} columns"
        raise InputError(f"{path}:{line}: more than the limit of {limits}.")
    if cells:
        grid.append((line, cells))
