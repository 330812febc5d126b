"""The kinds of question that a mind asks, and how much of each a resident needs in a day."""

from __future__ import annotations

from typing import NamedTuple

from townsfolk.text import suggestion


class Need(NamedTuple):
    calls: float
    input_tokens: int
    output_tokens: int


_RARE = """
act
arguments
addressee
believe
bounds
browse
calling
errand
evidence
feedback
fine
goods
grounds
intent
interview
leaning
meeting
mend
opinion
peace
place
play
post
price
react
reaction
reading
reason
recap
reckon
regard
repay
replan
reply
request
share
side
sincerity
stake
sway
tax
tell
tone
turn
vote
wanted
"""
# For a resident-day, from the runs in docs/results.md. They serve only to estimate a run's cost.
TASKS = {
    "actions": Need(12.2, 2003, 169),
    "approach": Need(2.1, 417, 2),
    "blocks": Need(3.9, 717, 60),
    "day_plan": Need(1.7, 731, 44),
    "goal": Need(0.2, 18, 3),
    "importance": Need(11.2, 2766, 11),
    "insight": Need(4.5, 1221, 108),
    "attend": Need(0.5, 108, 1),
    "note": Need(4.4, 774, 72),
    "occasion": Need(0.5, 105, 4),
    "reflection_questions": Need(1.6, 396, 27),
    "speech": Need(16.7, 4987, 355),
    "summary": Need(2.1, 404, 48),
    "temper": Need(0.5, 109, 1),
} | dict.fromkeys(_RARE.split(), Need(0, 0, 0))


def check_task(task: str) -> str:
    if task not in TASKS:
        raise ValueError(f"there is no task '{task}'. {suggestion(task, TASKS)}")
    return task
