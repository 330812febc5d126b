"""Writing a study's tables and page to files."""

from __future__ import annotations

import re
from pathlib import Path

from townsfolk.errors import InputError
from townsfolk.experiment.results import Results
from townsfolk.folders import replace_file
from townsfolk.store.file import is_world
from townsfolk.store.formats import WRITERS, write

ROW_ENDINGS = tuple(f".{format}" for format in WRITERS)
PAGE_ENDINGS = (".html", ".htm")
_OPENINGS = {
    "answers": rb"(?s)\W*resident\W.*time\W.*name\W.*question\W",
    "agreement": rb"(?s)\W*name\W.*trait\W.*group\W.*uniform_distance\W",
}


def check_destination(out: Path, endings: tuple[str, ...], source: Path | None = None) -> None:
    """Before any work is done for it."""
    if out.suffix.lower() not in endings:
        raise InputError(f"{out}: give a name that ends in {' or '.join(endings)}.")
    if not out.parent.is_dir() or out.is_dir():
        raise InputError(f"{out}: give a file in a folder that exists.")
    if out.is_file() and (is_world(out) or (source and out.samefile(source))):
        raise InputError(f"{out}: results never overwrite a world, or the file they came from.")


def check_holds_only(what: str, out: Path) -> None:
    """A table of people may have the same ending as answers, and cannot be made again."""
    if not out.is_file() or out.suffix.lower() == ".parquet":
        return
    with out.open("rb") as file:
        start = file.read(2000)
    if start and not re.match(_OPENINGS[what], start):
        raise InputError(f"{out}: this holds no survey's {what}. Give a new name, or delete it.")


def write_page(results: Results, out: Path) -> None:
    from townsfolk.experiment.report import page

    replace_file(out, page(results).encode(errors="replace"))


def write_tables(results: Results, folder: Path) -> None:
    from townsfolk.experiment.tables import graphml, tables

    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"{folder}: cannot write here ({error.strerror}).") from error
    for name, rows in tables(results).items():
        for ending in (".csv", ".parquet"):
            check_destination(folder / f"{name}{ending}", ROW_ENDINGS)
            write(rows, folder / f"{name}{ending}")
    for name, content in graphml(results):
        replace_file(folder / name, content)
