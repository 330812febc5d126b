"""Whether to believe a story, on hearing it told or denied."""

from __future__ import annotations

from townsfolk.mind.decide import Situation
from townsfolk.text import quoted

BELIEVE, DOUBT = "believe it", "reject it"
"""Of the story itself, even when it has just been denied."""
POSSIBLE, ABSURD = "it is possible", "it is absurd"
"""Of a view for which it is given evidence. A small model lets no doubter "believe" one."""
CREDITS = (BELIEVE, POSSIBLE)


def hearsay(
    teller: str, story: str, about: tuple[str, ...] = (), denied: bool = False
) -> Situation:
    """`about` is the story's subject, and the people in it."""
    if denied:
        text = f"People say: {quoted(story)} {teller} tells you that this is false."
    else:
        text = f"{teller} tells you: {quoted(story)}"
    question = "Could what people say well be true?" if denied else "Could it well be true?"
    return Situation("believe", text, question, (BELIEVE, DOUBT), (*about, teller))
