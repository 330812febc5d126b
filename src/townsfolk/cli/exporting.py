"""Exporting one of a world's tables."""

from __future__ import annotations

import sys
from pathlib import Path

from townsfolk.errors import InputError
from townsfolk.store.file import is_world
from townsfolk.store.formats import WRITERS, into_a_new_file
from townsfolk.store.records import FIELDS
from townsfolk.town import Town


def write_table(town: Town, table: str, format: str | None, out: Path | None) -> None:
    ending = out.suffix.lower().lstrip(".") if out else ""
    format = format.lower() if format else ending.replace("ndjson", "jsonl") or "jsonl"
    if format not in WRITERS:
        known = ", ".join(WRITERS)
        raise InputError(f"There is no format '{format}'. Give --format or --out one of: {known}.")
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
