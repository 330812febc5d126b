"""A resident's source texts, cut into passages that are each one memory."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterator

from townsfolk.errors import InputError
from townsfolk.language.sentences import sentences
from townsfolk.mind.identity import Source
from townsfolk.scenario.document import Document, Where
from townsfolk.scenario.files import read_text, tidy
from townsfolk.scenario.schema import SourceSpec
from townsfolk.text import as_sentence

MAX_SOURCE_BYTES, _LONGEST_PASSAGE = 2_000_000, 239


def sources(document: Document, where: Where, specs: list[SourceSpec]) -> Iterator[Source]:
    for n, spec in enumerate(specs):
        try:
            if bool(spec.file) == bool(spec.text):
                raise InputError("a source needs either `text:` or `file:`.")
            if re.fullmatch(r"\S+\.(?:txt|md)", spec.text.strip(), re.IGNORECASE):
                raise InputError(f"'{spec.text}' looks like a file. Give it as `file:`.")
            text = _read(document, spec.file) if spec.file else spec.text
            if not (found := tuple(passages(text))):
                raise InputError(f"{spec.file} has no text in it.")
            yield Source(spec.title or spec.file or f"Source {n + 1}", found)
        except InputError as error:
            document.problem((*where, n), str(error))


def passages(text: str) -> Iterator[str]:
    """Whole sentences where they fit, and never across a paragraph's end."""
    for paragraph in re.split(r"\n\s*\n", text):
        passage = ""
        for sentence in sentences(tidy(re.sub(r"(?m)^#+ ", "", paragraph))):
            for part in textwrap.wrap(sentence, _LONGEST_PASSAGE):
                if passage and len(passage) + len(part) >= _LONGEST_PASSAGE:
                    yield as_sentence(passage)
                    passage = ""
                passage = f"{passage} {part}".strip()
        if passage:
            yield as_sentence(passage)


def _read(document: Document, name: str) -> str:
    """A scenario from someone else must not be able to send any file it likes to a model."""
    path = document.beside(name)
    inside = path.resolve().is_relative_to(document.path.parent.resolve())
    if not inside or path.suffix.lower() not in (".txt", ".md"):
        raise InputError(f"'{name}' must be a .txt or .md file in the scenario's own folder.")
    return read_text(document.file(name), MAX_SOURCE_BYTES, document.notes)
