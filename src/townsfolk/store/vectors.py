"""A memory's vector, kept as one signed byte for each dimension."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sqlalchemy import Dialect, LargeBinary, TypeDecorator
from sqlalchemy.types import TypeEngine


def pack(vector: ArrayLike) -> bytes:
    """Only its direction is kept, with its largest part at 127."""
    parts = np.asarray(vector, dtype=np.float32)
    scale = 127 / (float(np.abs(parts).max()) or 1)
    return bytes(np.rint(parts * scale).astype(np.int8))


def unpack(packed: bytes | bytearray, count: int = 1) -> NDArray[np.float32]:
    """Unit vectors, a row for each of the `count` that were packed end to end."""
    codes = np.frombuffer(packed, np.int8).reshape(count, -1)
    # Summed as integers, so that a row comes out the same alone as among others.
    squares = np.einsum("ij,ij->i", codes, codes, dtype=np.int32)
    vectors = codes.astype(np.float32)
    vectors /= np.sqrt(np.maximum(squares, 1)).astype(np.float32)[:, None]
    return vectors


def rounded(vector: ArrayLike) -> NDArray[np.float32]:
    """As it will be read back. A run uses this too, or a resumed one would go another way."""
    row: NDArray[np.float32] = unpack(pack(vector))[0]
    return row


class PackedVector(TypeDecorator[bytes]):
    """To the code and to SQLite, what `pack` gives. To PostgreSQL, pgvector's type."""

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
        return unpack(value)[0].tolist()

    def process_result_value(self, value: Any, dialect: Dialect) -> bytes | None:
        return pack(value) if isinstance(value, list) else value
