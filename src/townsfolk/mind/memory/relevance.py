"""Relevance: how far each memory bears on a query, by meaning, by words and by its neighbours."""

from __future__ import annotations

from collections.abc import Callable, Collection
from dataclasses import dataclass
from datetime import datetime

import numpy as np

from townsfolk.language.terms import ENGLISH, terms
from townsfolk.mind.memory.index import Episodes, Scores, Words
from townsfolk.mind.memory.stream import Stream
from townsfolk.models.base import Vector
from townsfolk.text import words

_WORDS_SAY = 0.8
_NEIGHBOURS_SAY = 0.3
"""Three such shares make less than one, so no memory passes the neighbour that lifted it."""
_OTHER_SPEAKER = 0.7
_LEAST_RANGE = 0.5
"""Scaled to less, two memories that are about as relevant would be put far apart."""
_OPEN_QUESTION = "What are you thinking about? How are you? What has been happening lately?"
_REMOTE, _LEAST_FOCUS = 0.2, 0.35


@dataclass(frozen=True)
class Searcher:
    """What a search takes from its town and its resident."""

    embed: Callable[[str], Vector]
    language: str = ENGLISH
    dated: Collection[datetime] = ()
    """The times that the author gave to seeded memories."""


@dataclass(frozen=True)
class Relevance:
    meaning: Scores
    words: Scores
    neighbours: Scores
    scaled: Scores
    """The three together, from 0 to 1."""
    focus: float
    """1 for a query about something in particular, and less for a vague one."""
    openness: float
    """The query's cosine to an open question."""


def relevance_to(query: str, stream: Stream, searcher: Searcher) -> Relevance:
    vector = searcher.embed(query)
    meaning = stream.vectors @ vector
    wanted = terms(query, searcher.language)
    shared = stream.derived(Words).shares(stream, wanted, searcher.language)
    episodes = stream.derived(Episodes).read(stream, searcher.dated)
    total = meaning + np.float32(_WORDS_SAY) * shared
    neighbours = episodes.lift(total, _NEIGHBOURS_SAY)
    total += neighbours
    # Asked about someone, what they said counts for more than what was said to them.
    if (others := episodes.said_by_others(dict.fromkeys(words(query)), len(stream))) is not None:
        loss = (1 - _OTHER_SPEAKER) * np.maximum(total[others] - total.mean(), 0)
        neighbours[others] -= loss
        total[others] -= loss
    best = total.max()
    total -= best
    total /= max(-float(total.min()), _LEAST_RANGE)
    total += 1
    # A query is vague if it is nearer to an open question than to any memory, or near to none.
    openness = float(vector @ searcher.embed(_OPEN_QUESTION))
    gap = max(openness - float(meaning.max()), _REMOTE - float(best))
    vagueness = min(1, max(0, (gap + 0.05) / 0.2))
    focus = 1 - (1 - _LEAST_FOCUS) * (vagueness if wanted else 1)
    return Relevance(meaning, shared, neighbours, total, focus, openness)
