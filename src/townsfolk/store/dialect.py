"""PostgreSQL, made to keep and order values as SQLite does, so that one history comes of both.

A query whose order matters must still say so.
"""

from __future__ import annotations

import re
from typing import Any

import psycopg
from psycopg.abc import Buffer
from psycopg.adapt import Loader
from psycopg.types.string import StrDumperUnknown
from sqlalchemy import Column, Connection, Integer, NullPool, create_engine
from sqlalchemy.dialects.postgresql.base import PGDDLCompiler, PGTypeCompiler

# PostgreSQL's text cannot hold NUL. It is written with a character that Unicode keeps for such use.
_MARK = "\uffff"
_ESCAPED = re.compile(f"{_MARK}([01])")


def connection_over(session: psycopg.Connection[Any]) -> Connection:
    """It never connects again: a new session would hold neither the lock nor the snapshot."""
    session.adapters.register_dumper(str, _TextDumper)
    session.adapters.register_loader("text", _TextLoader)
    session.adapters.register_loader("numeric", _SumLoader)
    engine = create_engine(
        "postgresql+psycopg://",
        creator=lambda: session,
        poolclass=NullPool,
        use_native_hstore=False,
    )
    # Otherwise a number is sent cast to 32 bits. The driver gives it the width that it needs.
    engine.dialect.colspecs = {k: v for k, v in engine.dialect.colspecs.items() if k is not Integer}
    engine.dialect.type_compiler = engine.dialect.type_compiler_instance = _Types(engine.dialect)
    engine.dialect.ddl_compiler = _Columns
    return engine.connect()


class _Types(PGTypeCompiler):
    def visit_integer(self, type_: Any, **options: Any) -> str:
        return "BIGINT"

    def visit_text(self, type_: Any, **options: Any) -> str:
        # By code point, whatever the server's language.
        return 'TEXT COLLATE "C"' if isinstance(options.get("type_expression"), Column) else "TEXT"


class _Columns(PGDDLCompiler):
    def get_column_specification(self, column: Column[Any], **options: Any) -> str:
        written: str = super().get_column_specification(column, **options)  # type: ignore[no-untyped-call]
        return written.replace(" SERIAL", " BIGSERIAL")


class _TextDumper(StrDumperUnknown):
    def dump(self, obj: str) -> Buffer | None:
        return obj.replace(_MARK, f"{_MARK}1").replace("\0", f"{_MARK}0").encode()


class _TextLoader(Loader):
    def load(self, data: Buffer) -> str:
        text = str(data, "utf-8")
        return _ESCAPED.sub(lambda found: f"\0{_MARK}"[int(found[1])], text)


class _SumLoader(Loader):
    """A sum or a mean of integers would otherwise be a Decimal, which JSON cannot hold."""

    def load(self, data: Buffer) -> int | float:
        digits = bytes(data)
        return float(digits) if b"." in digits else int(digits)
