"""A delimited file or a workbook, as the records under its header."""

from __future__ import annotations

import csv
import io
import re
import warnings
from collections import Counter
from collections.abc import Callable
from datetime import datetime, time
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from townsfolk.errors import InputError
from townsfolk.scenario import archives
from townsfolk.scenario.document import Document, Position
from townsfolk.scenario.files import MAX_BYTES, read_bytes, read_text, tidy
from townsfolk.scenario.people.headings import in_words, known_headings, role_of

MAX_ROWS, MAX_COLUMNS, MAX_CELLS, _TOP = 200_000, 1_000, 5_000_000, 30
Record = dict[str, Any]
Rows = list[tuple[Record, Position]]
Grid = list[tuple[int, list[str], int]]
"""Each row's line, its cells up to the last that is filled, and how many it had."""
Weigh = Callable[[list[str]], int]
"""How much a row looks like the header. From 10 up, it plainly does."""
_UNIT = re.compile(r"(?i)\(.{1,20}\)|\[.{1,20}\]|years|yrs|units?|:?-+:?|{.ImportId.*|")
_TOTAL = re.compile(r"(?i)(?:grand )?totals?:?(?:\t(?:[\W\d][^\t]*)?)*")


def read_grid(path: Path, document: Document, weigh: Weigh) -> tuple[list[str], Position, Rows]:
    """The headings, their line and the records."""
    data, delimiter = read_bytes(path), ","
    if data.startswith(b"\xd0\xcf\x11\xe0") or path.suffix.lower() == ".ods":
        raise InputError(f"{path}: an old, locked or OpenDocument file. Save it as xlsx or CSV.")
    if data.startswith(b"PK\x03\x04"):
        sheets = {name: grid for name, grid in _sheets(path).items() if grid} or {"": []}
        best = max(sheets, key=lambda name: _fit([cells for _, cells, _ in sheets[name]], weigh))
        document.notes += [f"{path}: read only the sheet '{best}'."] * (len(sheets) > 1)
        grid = sheets[best]
    else:
        grid, delimiter = _delimited(read_text(path, notes=document.notes), path, weigh)
    if not grid:
        raise InputError(f"{path}: the table is empty.")
    titles = _titles([cells for _, cells, _ in grid[:_TOP]], weigh)
    (line, header, width), *body = grid[titles:]
    top = Position(path, line)
    headings = [tidy(h).lstrip("# ") if h == "#" or role_of(h) else tidy(h) for h in header]
    if titles or not (weigh(header) or known_headings(header)):
        document.notes.append(f"{top}: took this row for the header.")
    for heading, count in Counter(map(in_words, filter(None, headings))).items():
        if count > 1 and role_of(heading) not in ("", "trait"):
            document.problem(top, f"the column '{heading}' is there twice.")
    is_prose = not headings[1:] or role_of(headings[0]) in ("persona", "text")
    rows: Rows = []
    for line, cells, _ in body:
        at, last, text = Position(path, line), len(headings) - 1, "\t".join(cells).strip()
        if cells[last + 1 :] and role_of(headings[last]) == "memories":
            # History files leave commas unquoted, which splits the last column across cells.
            cells[last:] = [re.sub(r"(?<=\d,) (?=\d{3})", "", f"{delimiter} ".join(cells[last:]))]
        if text.lower() == "\t".join(header).strip().lower():
            continue
        is_note = not cells[1:] and re.match(
            "# " if is_prose else r"[#†]|\*+[^*]*$|.*: |(?:\S+ ){6}", text
        )
        if is_note or _TOTAL.fullmatch(text) or all(map(_UNIT.fullmatch, cells)):
            document.notes.append(f"{at}: left out '{tidy(text)[:40]}', as a note or a total.")
        elif cells[width:]:
            advice = "Put quotes around text that holds the separator, or head the last column."
            document.problem(at, f"{len(cells)} cells under {len(headings)} headings. {advice}")
        else:
            # The first record names every column, the empty ones too.
            # The first record names every column, the empty ones too.
            record: Record = {}
            for n, cell in enumerate(cells + [""] * (len(headings) - len(cells)) * (not rows)):
                if key := "".join(headings[n : n + 1]) or (cell and f"Unnamed: {n}"):
                    record[key] = "; ".join(filter(None, (record.get(key), cell)))
            rows.append((record, at))
    return headings, top, rows


def _titles(rows: list[list[str]], weigh: Weigh) -> int:
    """How many rows stand above the header, which is the first row that is not a title."""
    filled, weights = [sum(map(bool, row)) for row in rows], [*map(weigh, rows), 0]
    if rows[2:] and rows[2][0].startswith('{"ImportId"'):
        return 1  # Qualtrics heads each column with a code, the question and this.
    usual = max(Counter(filled).items(), key=lambda pair: pair[::-1])[0]
    for n, (width, own) in enumerate(zip(filled, weights, strict=False)):
        # A title as wide as the table is a label and its value, or stands just above the header.
        below = weights[n + 1] * (own < 10) if width > 2 else max(weights[n + 1 :])
        narrow = width < max(usual - 1, min(usual, 2)) and (len(rows[n]) == 1 or not own)
        if not narrow and below <= max(own - (width < usual), 9):
            return n
    return 0


def _fit(rows: list[list[str]], weigh: Weigh) -> tuple[int, ...]:
    """The right delimiter or sheet has known headings, and rows as wide as its header."""
    rows = rows[:_TOP] or [[]]
    header, widths = rows[_titles(rows, weigh)], [len(row) for row in rows]
    return weigh(header), widths.count(len(header)) * (len(header) > 1), len(header), -max(widths)


def _delimited(text: str, path: Path, weigh: Weigh) -> tuple[Grid, str]:
    def fit(delimiter: str) -> tuple[int, ...]:
        rows = csv.reader(io.StringIO(text[:500_000]), delimiter=delimiter, skipinitialspace=True)
        return _fit(list(islice(filter(any, rows), _TOP)), weigh)

    csv.field_size_limit(MAX_BYTES)
    hint = re.match(r"(?i)\"?sep=(.)\"?[,;\t]*(?=\n)", text)
    delimiter = hint[1] if hint else max(",;\t|", key=fit)
    lines = text[hint.end() if hint else 0 :].split("\n")
    cut = partial(csv.reader, delimiter=delimiter, skipinitialspace=True)
    reader, grid, above = cut(f"{line}\n" for line in lines), Grid(), 0
    spaced = re.compile(rf'" +(?={re.escape(delimiter)}|$)')
    for row in reader:
        own = lines[above : reader.line_num]
        try:
            list(cut((spaced.sub('"', line) for line in own if '"' in line), strict=True))
        except csv.Error as error:
            # A quotation mark that is never closed would swallow the rows after it.
            if own[1:] or own[0].count('"') % 2:
                cause = 'a quotation is never closed. Close it, or write " as "".'
                raise InputError(f"{path}:{above + 1}: not valid CSV: {cause}") from error
            # A cell that only begins with a quotation keeps its marks.
            row = [re.sub(r'^ *"([^"]*)" *$', r"\1", cell) for cell in own[0].split(delimiter)]
        _add(grid, above + 1, row, path)
        above = reader.line_num
    return grid, delimiter


def _sheets(path: Path) -> dict[str, Grid]:
    """Each visible sheet, by its name. A formula gives the value that was saved with it."""
    import openpyxl

    with archives.opened(path) as archive, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        found, cells = dict[str, Grid](), 0
        try:
            assert archive.fp
            book = openpyxl.load_workbook(archive.fp, read_only=True, data_only=True)
            for sheet in (sheet for sheet in book.worksheets if sheet.sheet_state == "visible"):
                sheet.reset_dimensions()
                grid = found[sheet.title] = []
                for line, row in enumerate(sheet.iter_rows(values_only=True), 1):
                    if (cells := cells + len(row) + 1) > MAX_CELLS:
                        raise InputError(f"{path}: more than the limit of {MAX_CELLS:,} cells.")
                    _add(grid, line, [shown(value) for value in row], path)
        except InputError:
            raise
        # A damaged workbook raises whatever the part that was being read happens to.
        except Exception as error:
            raise InputError(f"{path}: not a workbook that can be read. Save it as CSV.") from error
    return found


def shown(value: object) -> str:
    if isinstance(value, datetime | time):
        return str(value)[: 5 if isinstance(value, time) else 19].removesuffix(" 00:00:00")
    return f"{value:.12g}" if isinstance(value, float) else "" if value is None else str(value)


def _add(grid: Grid, line: int, row: list[str], path: Path) -> None:
    cells = [cell.strip() if "\n" in cell else tidy(cell) for cell in row]
    while cells and not cells[-1]:
        cells.pop()
    if len(cells) > MAX_COLUMNS or len(grid) > MAX_ROWS:
        limits = f"{MAX_ROWS:,} rows or {MAX_COLUMNS:,} columns"
        raise InputError(f"{path}:{line}: more than the limit of {limits}.")
    if cells:
        grid.append((line, cells, len(row)))
