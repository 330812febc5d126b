"""Reading text as people really save it."""

from __future__ import annotations

import codecs
import json
import re
import unicodedata
from pathlib import Path
from typing import Any

from townsfolk.errors import InputError

MAX_BYTES = 20_000_000
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)


def read_text(path: Path, limit: int = MAX_BYTES) -> str:
    """UTF-8, UTF-16 or Windows-1252, with any line endings."""
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"{path}: cannot read this file ({error.strerror}).") from error
    if len(data) > limit:
        raise InputError(f"{path}: larger than the limit of {limit // 1_000_000} MB.")
    for encoding in _likely_encodings(data):
        try:
            text = data.decode(encoding).removesuffix("\x1a")
        except UnicodeError:
            continue
        if not re.search(r"[\x00-\x08\x0e-\x1f]", text):
            text = re.sub(r"\r+\n|\r", "\n", text).replace("\ufeff", "")
            return unicodedata.normalize("NFC", text)
    raise InputError(f"{path}: this is not a text file. Save it as UTF-8 text.")


def read_json(path: Path) -> Any:
    try:
        return json.loads(read_text(path))
    except json.JSONDecodeError as error:
        raise InputError(f"{path}:{error.lineno}: not valid JSON ({error.msg}).") from error
    except RecursionError as error:
        raise InputError(f"{path}: nested too deeply.") from error


def tidy(text: str) -> str:
    """One line, with single ordinary spaces."""
    return " ".join(re.sub(r"[\u200b\x00-\x08\x0e-\x1f\x7f\ud800-\udfff]", "", text).split())


def _likely_encodings(data: bytes) -> list[str]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return [encoding]
    if b"\0" in data[:200]:
        return ["utf-16-le" if data[1:200:2].count(0) > data[:200:2].count(0) else "utf-16-be"]
    return ["utf-8", "cp1252"]
