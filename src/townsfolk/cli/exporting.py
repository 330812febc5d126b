"""Writing records as JSON Lines, CSV or Parquet."""

from __future__ import annotations

import csv
import io
import json
import os
import stat
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import IO, Any

from townsfolk.errors import InputError
from townsfolk.store.file import is_world
from townsfolk.store.records import FIELDS, Record
from townsfolk.text import suggestion
from townsfolk.town import Town


def write_table(town: Town, table: str, format: str | None, out: Path | None) -> None:
    ending = out.suffix.lower().lstrip(".") if out else ""
    format = format.lower() if format else ending if ending in (*WRITERS, "xlsx") else "jsonl"
    if format not in WRITERS:
        raise InputError(f"There is no format '{format}'. {suggestion(format, WRITERS)}")
    records, write = town.export(table), WRITERS[format]
    if out is None:
        if format == "parquet" and sys.stdout.isatty():
            raise InputError("Parquet is not text. Give a file with --out.")
        write(records, FIELDS[table], sys.stdout.buffer, into_a_new_file())
        sys.stdout.buffer.flush()
        return
    if out.is_file() and is_world(out):
        raise InputError(f"{out}: this is a world, and an export never overwrites one.")
    # A failed export must not cost the user the file that was there. A device is just written.
    draft = out if out.exists() and not out.is_file() else out.with_name(f".{out.name}.partial")
    try:
        with draft.open("wb") as stream:
            write(records, FIELDS[table], stream, True)
        if draft != out:
            draft.replace(out)
    except OSError as error:
        raise InputError(f"{out}: cannot write this file ({error.strerror}).") from error
    finally:
        if draft != out:
            draft.unlink(missing_ok=True)


def into_a_new_file() -> bool:
    """Whether standard output is `> talk.csv`, which a spreadsheet will open, and not a pipe."""
    try:
        status = os.fstat(sys.stdout.fileno())
    except (OSError, ValueError):
        return False
    return stat.S_ISREG(status.st_mode) and not status.st_size


def _jsonl(records: Iterable[Record], _: Iterable[str], stream: IO[bytes], __: bool) -> None:
    for record in records:
        stream.write(json.dumps(record, ensure_ascii=False).encode() + b"\n")


def _csv(records: Iterable[Record], fields: Iterable[str], stream: IO[bytes], file: bool) -> None:
    rows = list(records)
    text = io.StringIO(newline="")
    writer = csv.DictWriter(text, _columns(fields, rows))
    writer.writeheader()
    writer.writerows({name: _cell(value) for name, value in row.items()} for row in rows)
    # Without the mark, spreadsheets misread accents.
    stream.write(text.getvalue().encode("utf-8-sig" if file else "utf-8"))


def _cell(value: Any) -> Any:
    if isinstance(value, list | dict):
        return json.dumps(value, ensure_ascii=False)
    formula = isinstance(value, str) and value.lstrip().startswith(tuple("=+-@＝＋－＠"))
    return f"'{value}" if formula else value


def _parquet(records: Iterable[Record], fields: Iterable[str], stream: IO[bytes], _: bool) -> None:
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


WRITERS = {"jsonl": _jsonl, "csv": _csv, "parquet": _parquet}
