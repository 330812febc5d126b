"""Importance: how much something matters, from 1 to 10."""

from __future__ import annotations

from townsfolk.mind.thought import Question
from townsfolk.models.base import Blank, Prompt

# A small model answers 1 to any request for a digit, but ranks well in words.
SCALE = {"trivial": 1, "minor": 3, "notable": 5, "major": 7, "huge": 10}
ROUTINE, NOTABLE, MAJOR = SCALE["minor"], SCALE["notable"], SCALE["major"]


def importance_of(text: str) -> Question[int]:
    prompt = Prompt(
        task="importance",
        system=(
            "Say how much something matters: trivial, minor, notable, major or huge. "
            "Ordinary work and pastimes are minor."
        ),
        earlier=(
            ("brushing my teeth", "trivial"),
            ("My brother died last night.", "huge"),
            ("serving at the counter", "minor"),
            ("Ann Roy is getting married on Friday.", "major"),
            ("Ruth Bell is working on a new painting.", "minor"),
            ("eating a sandwich", "trivial"),
            ("I enjoy being around my friends.", "notable"),
            ("The cellar is flooded.", "major"),
            ("studying for an exam at the college, as usual", "minor"),
            ("Ned Cole quarrelled with his landlord.", "notable"),
        ),
        text=text,
        blanks=(Blank("importance", choices=tuple(SCALE)),),
    )
    return Question(prompt, lambda answer: SCALE[answer["importance"]], ROUTINE, reusable=True)
