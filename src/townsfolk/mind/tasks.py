"""The kinds of question that a mind asks, and how much of each a resident needs in a day."""

from __future__ import annotations

from typing import NamedTuple

from townsfolk.text import suggestion


class Need(NamedTuple):
    calls: float
    input_tokens: int
    output_tokens: int


# For a resident-day, from the run in docs/results.md. They serve only to estimate a run's cost.
TASKS = {
    "actions": Need(14, 2200, 190),
    "approach": Need(3, 600, 3),
    "blocks": Need(4, 750, 65),
    "day_plan": Need(1.5, 600, 40),
    "goal": Need(0.2, 20, 2),
    "importance": Need(14, 3400, 14),
    "insight": Need(5, 1400, 110),
    "invitation": Need(0.6, 140, 1),
    "note": Need(3, 520, 45),
    "occasion": Need(0.6, 140, 6),
    "problem": Need(0, 0, 0),
    "reaction": Need(0, 0, 0),
    "reflection_questions": Need(2, 520, 30),
    "speech": Need(13, 3300, 260),
    "summary": Need(2, 420, 60),
}


def check_task(task: str) -> str:
    if task not in TASKS:
        raise ValueError(f"there is no task '{task}'. {suggestion(task, TASKS)}")
    return task
