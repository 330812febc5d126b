"""Reading text as people really save it."""

from __future__ import annotations

import json
import re
import unicodedata
from pathlib import Path
from typing import Any

from townsfolk.errors import InputError

MAX_BYTES, MAX_DEPTH = 50_000_000, 20
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# Turkish shares all but eight letters with Windows-1252, and so saves short Western files from
# being taken for Cyrillic or Chinese. Greek or Central European would spoil more than they saved.
_WESTERN = ("cp1252", "cp1254")
_ENCODINGS = (*_UNICODE, *_WESTERN, "cp1251", "gb18030", "big5", "cp932", "cp949")
_COLOUR = re.compile(r"\x1b\[[\d;]*m")
# Text that was pasted from a chat. Without its fence, its lines keep their numbers.
_FENCED = re.compile(r"(?s)\A(\s*+)```\w* *(\n.*)(?<=\n)```\s*\Z")
_UNSEEN = re.compile(r"[\u200b\u2060\ufeff\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff]")


def read_bytes(path: Path, limit: int = MAX_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", error)
        raise InputError(f"{path}: cannot read this file ({cause}).") from error
    if len(data) > limit:
        raise InputError(f"{path}: larger than the limit of {limit // 1_000_000} MB.")
    return data


def read_text(path: Path, limit: int = MAX_BYTES, notes: list[str] | None = None) -> str:
    return decoded(read_bytes(path, limit), path, notes)


def decoded(data: bytes, path: Path, notes: list[str] | None = None) -> str:
    """With plain line endings. Any encoding but Unicode's is a guess, so it goes into `notes`."""
    import chardet

    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)
    try:
        text = data.decode(encoding := found["encoding"] or "utf-8").removesuffix("\x1a")
    except UnicodeError as error:
        raise InputError(f"{path}: this is not a text file. Save it as UTF-8 text.") from error
    if notes is not None and encoding.lower() not in _UNICODE:
        advice = "If letters come out wrong, save it as UTF-8 ('CSV UTF-8' in Excel)."
        notes.append(f"{path}: assumed the encoding {encoding}. {advice}")
    text = _COLOUR.sub("", re.sub(r"\r+\n|\r", "\n", text)).replace("\ufeff", "")
    if control := re.search(r"[\x00-\x08\x0e-\x1f]", text):
        line = text.count("\n", 0, control.start()) + 1
        raise InputError(
            f"{path}:{line}: this is not a text file, or it holds a stray control character "
            f"(U+{ord(control[0]):04X}). Save it as UTF-8 text."
        )
    return unicodedata.normalize("NFC", _FENCED.sub(r"\1\2", text))


def read_json(path: Path) -> Any:
    return parse_json(read_text(path), path)


def parse_json(text: str, path: Path, first_line: int = 1) -> Any:
    def once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for key, value in pairs:
            if found.setdefault(key, value) is not value and found[key] != value:
                raise InputError(f"{path}: '{key[:60]}' is given twice in one object. Keep one.")
        return found

    try:
        return json.loads(text, object_pairs_hook=once_each, strict=False)
    except json.JSONDecodeError as error:
        line = first_line + error.lineno - 1
        raise InputError(f"{path}:{line}: not valid JSON ({_json_fault(error)}).") from error
    except RecursionError as error:
        raise InputError(f"{path}: nested more than {MAX_DEPTH} deep.") from error
    except ValueError as error:
        raise InputError(f"{path}: holds a number that is too long to read.") from error


def _json_fault(error: json.JSONDecodeError) -> str:
    before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos :]
    if after.startswith(("//", "/*", "#")):
        return "it cannot hold comments"
    if re.match(r".?,\s*[\]}]", before[-1:] + after):
        return "take out the comma after the last entry"
    return error.msg if error.doc.strip() else "the file is empty"


def folded(name: str) -> str:
    """The same for every way of typing one name: in any case or width, or with a full stop."""
    return unicodedata.normalize("NFKC", name).casefold().removesuffix(".")


def tidy(text: str) -> str:
    """One line, with single ordinary spaces."""
    if text.isascii() and text.isprintable():
        return " ".join(text.split())
    return unicodedata.normalize("NFC", " ".join(_UNSEEN.sub("", _COLOUR.sub("", text)).split()))


def name_part(text: str) -> str:
    """Another program's name for something, made fit to be part of a path."""
    return tidy(text).replace("/", "-")
