"""Writing down an interview, and any feedback on it."""

from __future__ import annotations

import io
import re
from collections.abc import Sequence
from pathlib import Path

from townsfolk.errors import InputError
from townsfolk.folders import replace_file
from townsfolk.store.file import is_world
from townsfolk.store.formats import WRITERS
from townsfolk.store.records import Record
from townsfolk.study.rubric import OPINION, in_words

FORMATS = ("md", "csv", "jsonl")
_FIELDS = ("turn", "speaker", "text", "trust")
_MARKUP = re.compile(r"[\\`*_\[\]<>&~|$]")


def check(path: Path) -> str:
    """Its format. This is worth knowing before an hour's talk, and not after."""
    if (format := path.suffix.lower().lstrip(".")) not in FORMATS:
        raise InputError(f"{path}: a transcript's name must end in .md, .csv or .jsonl.")
    if path.is_dir() or (path.is_file() and is_world(path)):
        raise InputError(f"{path}: this is a folder or a world, which a transcript cannot replace.")
    if not path.parent.is_dir():
        raise InputError(f"{path}: there is no folder {path.parent}.")
    return format


def save(path: Path, lines: Sequence[Record], feedback: Sequence[Record]) -> None:
    replace_file(path, written(check(path), lines, feedback))


def written(format: str, lines: Sequence[Record], feedback: Sequence[Record]) -> bytes:
    if format == "md":
        return _markdown(lines, feedback).encode()
    opinions = ({"speaker": "Feedback, a model's opinion", "text": in_words(f)} for f in feedback)
    stream = io.BytesIO()
    WRITERS[format]([*lines, *opinions], _FIELDS, stream, True)
    return stream.getvalue()


def _markdown(lines: Sequence[Record], feedback: Sequence[Record]) -> str:
    parts = ["# Interview", "Those interviewed are simulated by software, and can be wrong."]
    for line in lines:
        trust = "" if line["trust"] is None else f" *(trust {line['trust']})*"
        parts.append(f"**{_plain(line['speaker'])}:** {_plain(line['text'])}{trust}")
    if feedback:
        parts += ["## Feedback", OPINION, "\n".join(f"- {_plain(in_words(f))}" for f in feedback)]
    return "\n\n".join(parts) + "\n"


def _plain(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)
