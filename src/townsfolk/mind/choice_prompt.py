"""How a choice is put to the model.

Asked plainly, a small model agrees to anything, and more so if it may explain itself first. Two
things cure most of that. Worked examples come before the persona, so a whole town reads them once.
Memories come after the situation, so the model reads each one knowing what it must bear on.
"""

from __future__ import annotations

import tomllib
from collections.abc import Sequence
from importlib.resources import files

from townsfolk.language.sentences import sentences
from townsfolk.models.base import Blank, Prompt

LEAD = "Choice:"
_TASK = (
    "Each person has a choice to make. Find the note of theirs that bears on it, if one does, and "
    "answer as that person truly would."
)
_EXAMPLES = tomllib.loads(files(__package__).joinpath("choice_examples.toml").read_text("utf-8"))


def choice_prompt(
    kind: str, persona: str, notes: Sequence[str], question: str, options: Sequence[str]
) -> Prompt:
    """`notes` are the best first. They are shown the other way round, nearest to the question."""
    earlier = tuple(
        (_put(f"You are {who}.", its_notes, asked, offered), f"{LEAD} {chosen}")
        for who, its_notes, asked, offered, chosen in _EXAMPLES.get(kind, _EXAMPLES["other"])
    )
    blank = Blank("choice", LEAD, tuple(options), odds=True)
    text = _put(persona, notes[::-1], question, options)
    return Prompt(kind, _TASK, text, (blank,), earlier, memories=tuple(notes))


def _put(persona: str, notes: Sequence[str], question: str, options: Sequence[str]) -> str:
    *situation, asked = sentences(question)
    remembered = ["You remember:", *(f"- {note}" for note in notes)] if notes else []
    lines = [persona, " ".join(situation), *remembered, asked, f"Options: {' / '.join(options)}"]
    return "\n".join(filter(None, lines))
