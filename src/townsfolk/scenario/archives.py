"""Opening a zip file from a stranger. Nothing in it is ever written to disk."""

from __future__ import annotations

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath

from townsfolk.errors import InputError
from townsfolk.scenario.files import read_bytes

MAX_UNPACKED, MAX_MEMBERS, MAX_RATIO = 200_000_000, 10_000, 200
_HARMLESS = 1_000_000
_BROKEN = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError)


@contextmanager
def opened(path: Path) -> Iterator[zipfile.ZipFile]:
    data = read_bytes(path, MAX_UNPACKED)
    if data.count(b"PK\x01\x02") > MAX_MEMBERS:
        raise InputError(f"{path}: holds more than the limit of {MAX_MEMBERS:,} files.")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _inspect(archive.infolist(), len(data), path)
            yield archive
    except _BROKEN as error:
        raise InputError(f"{path}: this archive is damaged or locked ({error}).") from error


def _inspect(members: list[zipfile.ZipInfo], packed: int, path: Path) -> None:
    """The stated sizes can be trusted: `zipfile` reads no further than them."""
    for member in members:
        name = PureWindowsPath(member.filename)
        if name.anchor or ".." in name.parts:
            raise InputError(f"{path}: '{member.filename[:80]}' is a path that leaves the archive.")
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise InputError(f"{path}: uses an unusual compression. Save it as an ordinary zip.")
    unpacked = sum(member.file_size for member in members)
    if unpacked > min(MAX_UNPACKED, max(_HARMLESS, MAX_RATIO * packed)):
        raise InputError(
            f"{path}: would unpack to {unpacked / 1e6:,.0f} MB. The limit is "
            f"{MAX_UNPACKED // 1_000_000} MB, and {MAX_RATIO} times the archive's own size."
        )
