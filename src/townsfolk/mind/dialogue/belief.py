"""Whether to believe a story, on hearing it told or denied."""

from __future__ import annotations

from townsfolk.mind.decide import Situation
from townsfolk.text import quoted

BELIEVE, DOUBT = "believe it", "doubt it"
"""Of the story itself, even when it has just been denied."""


def hearsay(
    teller: str, story: str, about: tuple[str, ...] = (), denied: bool = False
) -> Situation:
    """`about` is the story's subject, and the people in it."""
    if denied:
        text = f"There is a story going round: {quoted(story)} {teller} tells you that it is false."
    else:
        text = f"{teller} tells you a story: {quoted(story)}"
    question = "Do you believe the story, or doubt it?"
    return Situation("believe", text, question, (BELIEVE, DOUBT), (*about, teller))
