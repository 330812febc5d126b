"""The column that holds a memory's vector."""

from __future__ import annotations

import struct
from typing import Any

from sqlalchemy import Dialect, LargeBinary, TypeDecorator
from sqlalchemy.types import TypeEngine


class PackedVector(TypeDecorator[bytes]):
    """To the code and to SQLite, little-endian 32-bit floats. To PostgreSQL, pgvector's type."""

    impl = LargeBinary
    cache_ok = True

    def load_dialect_impl(self, dialect: Dialect) -> TypeEngine[Any]:
        if dialect.name != "postgresql":
            return super().load_dialect_impl(dialect)
        from pgvector.sqlalchemy import VECTOR

        # Of no fixed width, since a world can change its embedder.
        return VECTOR()

    def process_bind_param(self, value: bytes | None, dialect: Dialect) -> Any:
        if value is None or dialect.name != "postgresql":
            return value
        return list(struct.unpack(f"<{len(value) // 4}f", value))

    def process_result_value(self, value: Any, dialect: Dialect) -> bytes | None:
        return struct.pack(f"<{len(value)}f", *value) if isinstance(value, list) else value
