"""Retrieval for a choice: what has to do with it, and gives a reason to act one way or another.

Asked about Ned, a search by relevance finds that he was eating lunch, and not that he is a thief.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from townsfolk.language.names import first_name_of, has_name
from townsfolk.language.terms import terms
from townsfolk.mind.memory.index import Words
from townsfolk.mind.memory.relevance import Searcher
from townsfolk.mind.memory.stream import Memory, Stream, in_hours
from townsfolk.models.base import Vector

# Nearness to these only shortlists a memory. What it means for the choice is the model's to say.
_CHARGED = (
    "I love and enjoy this very much.",
    "I hate this and cannot stand it.",
    "I am afraid of it, it is dangerous.",
    "They cheated, lied and betrayed me.",
    "They helped me, and I am grateful and trust them.",
    "I promised, and I must do it.",
    "I must not, it is forbidden.",
    "I am ill or badly hurt.",
    "I badly want and need this.",
    "They insulted and wronged me.",
    "We are close friends.",
    "I owe them, or they owe me.",
)
_PLAIN = (
    "Someone was sitting there.",
    "They were doing something ordinary.",
    "They have a new thing at home.",
    "They live nearby.",
    "I was having a meal.",
)
# All on the scale of a cosine.
_A_POINT_OF_IMPORTANCE, _FRESHNESS, _NAMED, _RELATED, _REPEATS = 0.1, 0.05, 0.3, 0.35, 0.85
_LOOKED_AT = 64


def stakes(stream: Stream, embed: Callable[[str], Vector]) -> NDArray[np.float64]:
    """For each memory, how much of a reason it is to act one way or another."""
    charged, plain = (
        (stream.vectors @ np.array([*map(embed, texts)]).T).max(axis=1)
        for texts in (_CHARGED, _PLAIN)
    )
    found: NDArray[np.float64] = charged - plain + _A_POINT_OF_IMPORTANCE * stream.importance
    return found


def at_stake(
    stream: Stream,
    names: Sequence[str],
    subjects: Sequence[str],
    now: datetime,
    searcher: Searcher,
    where: Callable[[Memory], bool],
    count: int,
) -> list[Memory]:
    """Best first. Each name and subject has its own best, so that none crowds out the rest."""
    if not len(stream):
        return []
    fresh = 0.5 ** ((in_hours(now) - stream.retrieved) / 24)
    stake = stakes(stream, searcher.embed) + _FRESHNESS * fresh
    near = [stream.vectors @ searcher.embed(subject) for subject in subjects]
    named = [_naming(stream, name, stake, searcher.language) for name in names]
    score = stake + np.max([0 * stake, *near], axis=0) + _NAMED * np.any(named, axis=0)

    def best(among: NDArray[np.bool_]) -> Iterator[int]:
        rows = np.flatnonzero(among)
        in_order = rows[np.argsort(score[rows].round(4), kind="stable")[::-1]]
        return (row for row in in_order.tolist() if where(stream[row]))

    related = [*(cosines >= _RELATED for cosines in near), *named]
    kept = {row for among in related for row in islice(best(among), 1)}
    # What is trivial, and has nothing to do with it, would only drown out the rest.
    for row in islice(best(stream.importance > 1), _LOOKED_AT):
        repeats = (stream.vectors[sorted(kept)] @ stream.vectors[row] >= _REPEATS).any()
        if len(kept) < count and not repeats:
            kept.add(row)
    return [stream[row] for row in sorted(kept, key=lambda row: (-score[row].round(4), -row))]


def _naming(
    stream: Stream, name: str, stake: NDArray[np.float64], language: str
) -> NDArray[np.bool_]:
    """Which of the weightier memories speak of it. Having been told by someone is not that."""
    rows = np.flatnonzero(stream.derived(Words).shares(stream, terms(name, language), language))
    found, short = np.zeros(len(stream), bool), first_name_of(name)
    for row in rows[np.argsort(stake[rows], kind="stable")[-_LOOKED_AT:]].tolist():
        found[row] = has_name(stream[row].news, short)
    return found
