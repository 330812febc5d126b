"""Growing old: a day's routine is folded into one summary, and is no longer searched.

What was folded stays in the world's history, as the summary's evidence.
"""

from __future__ import annotations

import itertools
from collections import Counter
from collections.abc import Sequence
from datetime import datetime

import numpy as np

from townsfolk.mind.importance import ROUTINE
from townsfolk.mind.memory.stream import Memory
from townsfolk.mind.state import Mind
from townsfolk.text import listed
from townsfolk.world.clock import DAY, midnight, say_date

_DOINGS, _PEOPLE = 8, 25
_ALIKE = 0.55
"""The cosine to another small thing that day, without which a memory is no routine."""


def fold_old_days(mind: Mind, now: datetime) -> None:
    """Yesterday stays whole. So does everything under the paper's method, which forgets nothing."""
    until, since = midnight(now) - DAY, mind.state.folded_until or mind.commons.start
    if since >= until or mind.commons.settings.retrieval.method == "paper":
        return
    old = [memory for memory in mind.stream.newest_first(since) if memory.time < until][::-1]
    folded: set[int] = set()
    for day, its in itertools.groupby(old, lambda memory: midnight(memory.time)):
        memories = list(its)
        if ids := [memory.id for memory in _routine(mind, memories)]:
            text = _summary(mind, day, memories)
            mind.remember(now, "observation", "summarised", text, ROUTINE, ids)
            folded.update(ids)
    mind.stream = mind.stream.only(lambda memory: memory.id not in folded)
    mind.change(folded_until=until)


def main_doings(memories: Sequence[Memory]) -> list[Memory]:
    """An account of some stretch of time: the weightiest thing done in each eighth of it."""
    done = list({m.text: m for m in reversed(memories) if m.source == "done"}.values())[::-1]
    cuts = [len(done) * part // _DOINGS for part in range(_DOINGS + 1)]
    parts = (done[start:end] for start, end in itertools.pairwise(cuts) if start < end)
    return [max(part, key=lambda memory: memory.importance) for part in parts]


def _routine(mind: Mind, memories: list[Memory]) -> list[Memory]:
    small = [
        memory
        for memory in memories
        if memory.source in ("seen", "done") and memory.importance <= ROUTINE and not memory.deed
    ]
    vectors = np.array([mind.stream.vector(memory) for memory in small])
    usual = (vectors @ vectors.T >= _ALIKE).sum(axis=1) > 1 if small else []
    plans = (memory for memory in memories if memory.source == "planned")
    return sorted([*itertools.compress(small, usual), *plans], key=lambda memory: memory.id)


def _summary(mind: Mind, day: datetime, memories: list[Memory]) -> str:
    sights = (memory.text for memory in memories if memory.source == "seen")
    seen = Counter(name for text in sights for name in mind.commons.names.named_in(text))
    people = [name for name, _ in seen.most_common(_PEOPLE) if name != mind.name]
    parts = [f"My day on {say_date(day)}, {day.year}:", *(m.text for m in main_doings(memories))]
    return " ".join([*parts, *([f"I saw {listed(people)}."] if people else [])])
