"""How a choice is put to the model.

Asked plainly, a small model agrees to anything, and more so if it may explain itself first. The
worked examples cure most of that. They come before the persona, so a whole town reads them once.
"""

from __future__ import annotations

from collections.abc import Sequence

from townsfolk.models.base import Blank, Prompt

_TASK = (
    "Each person has a choice to make. Find the note of theirs that bears on it, if one does, and "
    "answer as that person truly would."
)
_LEAD = "Choice:"
_EXAMPLES = (
    (
        "You are Joan, 58. A warm dressmaker.",
        ("Sam keeps goats.", "Loud music gives me headaches."),
        "Sam invites you to hear a brass band. Do you go?",
        ("go", "stay away"),
        "stay away",
    ),
    (
        "You are Carl, 31. A carter.",
        ("I dislike mornings.", "Vera's own gate has hung open all week."),
        'Eli says: "Vera\'s pigs have got out." Do you believe it?',
        ("doubt it", "believe it"),
        "believe it",
    ),
    (
        "You are Una, 40. A cheerful cook.",
        ("Eli swindled my aunt.", "Eli has a new cap."),
        "Eli is at the next table. What do you do?",
        ("keep clear", "join him"),
        "keep clear",
    ),
    (
        "You are Abe, 25. A potter.",
        ("I was eating at the Forge.", "Sam has a cold frame."),
        "Sam asks you along to skittles. Do you go?",
        ("go", "stay away"),
        "go",
    ),
)


def choice_prompt(
    kind: str, persona: str, notes: Sequence[str], question: str, options: Sequence[str]
) -> Prompt:
    """`notes` are the best first. They are shown the other way round, nearest to the question."""
    earlier = tuple((_put(*shown[:4]), f"{_LEAD} {shown[4]}") for shown in _EXAMPLES)
    blank = Blank("choice", _LEAD, tuple(options), odds=True)
    text = _put(persona, notes[::-1], question, options)
    return Prompt(kind, _TASK, text, (blank,), earlier, memories=tuple(notes))


def _put(persona: str, notes: Sequence[str], question: str, options: Sequence[str]) -> str:
    remembered = ["Your notes:", *(f"- {note}" for note in notes)] if notes else []
    return "\n".join([persona, *remembered, question, f"Options: {' / '.join(options)}"])
