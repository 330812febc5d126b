"""The column that holds a game time."""

from __future__ import annotations

from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import DateTime, Dialect
from sqlalchemy.dialects.sqlite import DATETIME

_EPOCH, _MICROSECOND = datetime(1970, 1, 1), timedelta(microseconds=1)


class _UnixMicroseconds(DATETIME):
    """8 bytes, where text takes 26. In SQL, `datetime(time / 1e6, 'unixepoch')` shows it."""

    def bind_processor(self, dialect: Dialect) -> Callable[[Any], Any]:
        return lambda moment: None if moment is None else (moment - _EPOCH) // _MICROSECOND

    def result_processor(self, dialect: Dialect, coltype: object) -> Callable[[Any], Any]:
        return lambda count: None if count is None else _EPOCH + count * _MICROSECOND


GameTime = DateTime().with_variant(_UnixMicroseconds(), "sqlite")  # type: ignore[no-untyped-call]
