"""Keeping a password out of the message about an address that was given in the wrong place."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Any, TextIO

_WITH_A_PASSWORD = re.compile(r"(?is)postgres[\w+]*://(?:[^/@]*:.*@|.*password=).*")


class Redacting:
    """A stream that does not repeat such an argument, as Typer and a missing file's error would."""

    def __init__(self, stream: TextIO, addresses: list[str]) -> None:
        self._stream = stream
        self._forms = [form for given in addresses for form in (given, str(Path(given)))]

    def write(self, text: str) -> int:
        for form in self._forms:
            text = text.replace(form, "postgresql://…")
        return self._stream.write(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


def redacting(stream: TextIO, arguments: list[str]) -> Any:
    addresses = [found[0] for found in map(_WITH_A_PASSWORD.search, arguments) if found]
    return Redacting(stream, addresses) if addresses else stream
