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
    "actions": Need(13.4, 2135, 183),
    "approach": Need(2.8, 536, 3),
    "blocks": Need(4.2, 761, 65),
    "bounds": Need(0, 0, 0),
    "calling": Need(0, 0, 0),
    "day_plan": Need(1.6, 605, 42),
    "errand": Need(0, 0, 0),
    "goal": Need(0.3, 26, 4),
    "importance": Need(11.6, 2864, 12),
    "insight": Need(3.6, 970, 87),
    "interview": Need(0, 0, 0),
    "invitation": Need(1.0, 237, 1),
    "manner": Need(0, 0, 0),
    "note": Need(2.6, 443, 41),
    "occasion": Need(1.0, 223, 9),
    "price": Need(0, 0, 0),
    "problem": Need(0, 0, 0),
    "reaction": Need(0, 0, 0),
    "reckon": Need(0, 0, 0),
    "reflection_questions": Need(1.2, 295, 22),
    "reply": Need(0, 0, 0),
    "speech": Need(16.8, 4475, 326),
    "summary": Need(1.2, 251, 30),
    "temper": Need(0, 0, 0),
    "tone": Need(0, 0, 0),
    "whisper": Need(0, 0, 0),
}


def check_task(task: str) -> str:
    if task not in TASKS:
        raise ValueError(f"there is no task '{task}'. {suggestion(task, TASKS)}")
    return task
