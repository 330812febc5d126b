"""Writing records as JSON Lines, JSON, CSV, TSV or Parquet."""

from __future__ import annotations

import csv
import io
import json
import os
import re
import stat
import sys
from collections.abc import Callable, Iterable
from contextlib import nullcontext
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import IO, Any

from townsfolk.errors import InputError
from townsfolk.folders import replacing
from townsfolk.store.file import is_world
from townsfolk.store.records import Record

# No formula, so it needs no guard. A longer run of digits after a plus is a telephone number.
_NUMBER = re.compile(r"(?:-[0-9]+|\+[0-9]{1,3})(?:\.[0-9]+)?")


def write(
    records: Iterable[Record],
    out: Path | None,
    format: str | None = None,
    fields: Iterable[str] = (),
) -> None:
    """To standard output, or to a file whose ending may give the format."""
    ending = out.suffix.lower().lstrip(".") if out else ""
    format = format.lower() if format else ending.replace("ndjson", "jsonl") or "jsonl"
    if format not in WRITERS:
        known = ", ".join(WRITERS)
        raise InputError(f"There is no format '{format}'. Give --format or --out one of: {known}.")
    if out is None and format == "parquet" and sys.stdout.isatty():
        raise InputError("Parquet is not text. Give a file with --out.")
    if out and out.is_file() and is_world(out):
        raise InputError(f"{out}: this is a world, and an export never overwrites one.")
    with replacing(out) if out else nullcontext(sys.stdout.buffer) as stream:
        WRITERS[format](records, fields, stream, bool(out) or _into_a_new_file())
        stream.flush()


def _into_a_new_file() -> bool:
    """Whether standard output is `> talk.csv`, which a spreadsheet will open, and not a pipe."""
    try:
        status = os.fstat(sys.stdout.fileno())
    except (OSError, ValueError):
        return False
    return stat.S_ISREG(status.st_mode) and not status.st_size


def _jsonl(records: Iterable[Record], _: Iterable[str], stream: IO[bytes], __: bool) -> None:
    for record in records:
        stream.write(json.dumps(record, ensure_ascii=False).encode() + b"\n")


def _json(records: Iterable[Record], _: Iterable[str], stream: IO[bytes], __: bool) -> None:
    stream.write(json.dumps(list(records), ensure_ascii=False, indent=1).encode() + b"\n")


def _csv(
    records: Iterable[Record],
    fields: Iterable[str],
    stream: IO[bytes],
    file: bool,
    delimiter: str = ",",
) -> None:
    rows = list(records)
    text = io.StringIO(newline="")
    writer = csv.DictWriter(text, _columns(fields, rows), delimiter=delimiter)
    writer.writeheader()
    writer.writerows({name: _cell(value) for name, value in row.items()} for row in rows)
    # Without the mark, spreadsheets misread accents.
    stream.write(text.getvalue().encode("utf-8-sig" if file else "utf-8"))


def _cell(value: Any) -> Any:
    if isinstance(value, list | dict):
        return json.dumps(value, ensure_ascii=False)
    formula = isinstance(value, str) and value.lstrip().startswith(tuple("=+-@＝＋－＠"))
    return f"'{value}" if formula and not _NUMBER.fullmatch(value) else value


def _parquet(records: Iterable[Record], fields: Iterable[str], stream: IO[bytes], _: bool) -> None:
    if not find_spec("pyarrow"):
        raise InputError("Parquet needs pyarrow, which is not installed. Use another format.")
    import pyarrow
    import pyarrow.parquet

    rows = list(records)
    columns = {
        # Parquet cannot hold a mapping whose keys differ from row to row, or an empty one.
        name: [json.dumps(v) if isinstance(v := row.get(name), dict) else v for row in rows]
        for name in _columns(fields, rows)
    }
    pyarrow.parquet.write_table(pyarrow.table(columns), stream)


def _columns(fields: Iterable[str], rows: list[Record]) -> list[str]:
    return list(dict.fromkeys([*fields, *(name for row in rows for name in row)]))


WRITERS: dict[str, Callable[[Iterable[Record], Iterable[str], IO[bytes], bool], None]] = {
    "jsonl": _jsonl,
    "json": _json,
    "csv": _csv,
    "tsv": partial(_csv, delimiter="\t"),
    "parquet": _parquet,
}
