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
addressee
arguments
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
play
post
price
reaction
reason
recap
reckon
repay
reply
request
share
side
sincerity
stake
tax
tone
visit
vote
wanted
"""
# For a resident-day of the shipped town on `dummy`. They serve only to estimate a run's cost.
TASKS = {
    "actions": Need(2.5, 333, 68),
    "approach": Need(3.6, 1353, 9),
    "attend": Need(2.6, 1208, 5),
    "believe": Need(3.3, 1451, 10),
    "blocks": Need(2.6, 371, 98),
    "day_plan": Need(2.0, 743, 63),
    "goal": Need(1.1, 93, 8),
    "gossip": Need(1.8, 450, 4),
    "importance": Need(9.8, 2087, 20),
    "insight": Need(4.2, 1451, 147),
    "note": Need(1.8, 230, 33),
    "occasion": Need(0.2, 211, 4),
    "place": Need(0.4, 191, 2),
    "react": Need(1.2, 567, 4),
    "reading": Need(1.9, 615, 7),
    "reflection_questions": Need(0.3, 44, 2),
    "regard": Need(4.0, 2025, 8),
    "replan": Need(1.8, 928, 5),
    "speech": Need(14.6, 2583, 221),
    "summary": Need(1.4, 300, 19),
    "sway": Need(1.1, 173, 2),
    "tell": Need(3.3, 1891, 11),
    "temper": Need(1.0, 181, 2),
    "turn": Need(3.7, 796, 13),
} | dict.fromkeys(_RARE.split(), Need(0, 0, 0))


def check_task(task: str) -> str:
    if task not in TASKS:
        raise ValueError(f"there is no task '{task}'. {suggestion(task, TASKS)}")
    return task
