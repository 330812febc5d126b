"""Long text, kept compressed."""

from __future__ import annotations

import json
import zlib
from typing import Any

from sqlalchemy import Dialect, LargeBinary, TypeDecorator

_SHORTEST = 100
"""In bytes. Anything shorter would hardly shrink, and is kept as UTF-8."""


def compress(text: str, base: str = "") -> bytes:
    """What it shares with `base` takes almost no room, and `expand` then needs that too."""
    if len(plain := text.encode()) < _SHORTEST:
        return plain
    packer = zlib.compressobj(zdict=base.encode())
    return packer.compress(plain) + packer.flush()


def expand(kept: bytes, base: str = "") -> str:
    # At this level zlib's header is "x" and then a byte that UTF-8 never puts after one.
    if kept[:1] == b"x" and b"\x80" <= kept[1:2] <= b"\xbf":
        kept = zlib.decompressobj(zdict=base.encode()).decompress(kept)
    return kept.decode()


class CompressedText(TypeDecorator[str]):
    """A `str` to the code. SQL cannot search inside it."""

    impl = LargeBinary
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> bytes | None:
        return None if value is None else compress(value)

    def process_result_value(self, value: bytes | None, dialect: Dialect) -> str | None:
        return None if value is None else expand(value)


class CompressedJson(TypeDecorator[Any]):
    impl = LargeBinary
    cache_ok = True

    def process_bind_param(self, value: Any, dialect: Dialect) -> bytes:
        return compress(json.dumps(value, separators=(",", ":")))

    def process_result_value(self, value: bytes | None, dialect: Dialect) -> Any:
        return None if value is None else json.loads(expand(value))
