"""A tile layer's ids, unpacked no further than the layer's own size."""

from __future__ import annotations

import base64
import zlib
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import zstandard

from townsfolk.errors import InputError

MAX_TILES, MAX_IN_ALL_LAYERS = 1_000_000, 10_000_000


def check_size(path: Path, width: int, height: int) -> None:
    if min(width, height) < 0 or width * height > MAX_TILES:
        raise InputError(f"{path}: {width} by {height} is over the limit of {MAX_TILES:,} tiles.")


class Unpacker:
    def __init__(self, path: Path) -> None:
        self._path, self._left = path, MAX_IN_ALL_LAYERS

    def ids(
        self, data: str | Sequence[str], compression: str, width: int, height: int
    ) -> list[int]:
        check_size(self._path, width, height)
        count = width * height
        self._left -= count
        if self._left < 0:
            raise InputError(f"{self._path}: its layers hold over {MAX_IN_ALL_LAYERS:,} tiles.")
        if not data:
            return [0] * count
        if isinstance(data, str):
            try:
                raw = _unpacked(base64.b64decode(data), compression, 4 * count + 4)
            except (zlib.error, zstandard.ZstdError) as error:
                raise InputError(f"{self._path}: a layer's data is damaged ({error}).") from error
            data = np.frombuffer(raw, "<u4").tolist()
        if len(data) != count:
            raise InputError(f"{self._path}: a layer's data is not {width} by {height} tiles.")
        return [int(id) & 0xFFFFFFFF for id in data]


def _unpacked(raw: bytes, compression: str, most: int) -> bytes:
    if compression == "zstd":
        return zstandard.ZstdDecompressor().stream_reader(raw).read(most)
    # With 32 added, either header is taken: zlib's or gzip's.
    return zlib.decompressobj(32 + zlib.MAX_WBITS).decompress(raw, most) if compression else raw
