"""The reference implementation's history file: a name, then memories separated by semicolons."""

from __future__ import annotations

import csv
import io
import re
from dataclasses import replace
from pathlib import Path

from townsfolk.errors import InputError
from townsfolk.mind.identity import Identity, Seed
from townsfolk.scenario.document import refuse
from townsfolk.scenario.files import folded, read_text, tidy
from townsfolk.text import suggestion

_HEADER = re.compile(
    r"""^(?:[ ,;\t|]*)["']? *name *["']? *([,;\t|]) *["']? *whisper""", re.I | re.M
)
_REVERSED = re.compile(r"""^["']? *whispers? *["']? *([,;\t|]) *["']? *name""", re.I | re.M)


def with_history(residents: tuple[Identity, ...], path: Path) -> tuple[Identity, ...]:
    told = read_history([resident.name for resident in residents], path)
    return tuple(replace(r, memories=(*r.memories, *map(Seed, told[r.name]))) for r in residents)


def read_history(names: list[str], path: Path) -> dict[str, list[str]]:
    seeds: dict[str, list[str]] = {folded(name): [] for name in names}
    problems = []
    for line, name, text in _rows(path):
        if folded(name) not in seeds:
            hint = suggestion(name, names)
            cause = f"nobody is called '{name[:60]}'" if name else "this row has no name"
            problems.append(f"{path}:{line}: {cause}. {hint}")
            continue
        swallowed = (re.split(r"[,;\t|]", row)[0] for row in text.split("\n")[1:])
        if any(folded(tidy(start)) in seeds for start in swallowed):
            problems.append(f"{path}:{line}: not valid CSV ({name}'s quotation is never closed).")
        items = (tidy(item.replace("*", "")) for item in text.split(";"))
        seeds[folded(name)] += filter(None, items)
    refuse(problems)
    return {name: seeds[folded(name)] for name in names}


def _rows(path: Path) -> list[tuple[int, str, str]]:
    text = read_text(path)
    header = _HEADER.search(text) or _REVERSED.search(text)
    if header is None:
        raise InputError(f"{path}:1: a history file needs the header `Name,Whisper`.")
    delimiter, above = header[1], text.count("\n", 0, header.start())
    reader = csv.reader(io.StringIO(text[header.start() :]), delimiter=delimiter, strict=False)
    rows = []
    try:
        titles = [tidy(title).casefold() for title in next(reader)]
        first = next(n for n, title in enumerate(titles) if title)
        more_columns = any(titles[first + 2 :])
        for row in reader:
            cells = row[first : first + 2] if more_columns else row[first:]
            if header.re is _REVERSED:
                cells = [*cells[-1:], *cells[:-1]]
            if any(map(tidy, cells)) and [tidy(cell).casefold() for cell in row] != titles:
                # Authors leave a comma unquoted, which splits the memories across cells.
                whisper = delimiter.join(cells[1:]).strip(f"{delimiter} ").strip('"')
                rows.append((above + reader.line_num, tidy(cells[0]).strip("*"), whisper))
    except csv.Error as error:
        raise InputError(f"{path}:{above + reader.line_num}: not valid CSV ({error}).") from error
    return rows
