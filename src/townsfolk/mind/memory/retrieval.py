"""Retrieval: the memories that a query brings to mind, by recency, importance and relevance.

There is no reranker. Blending in `cross-encoder/ms-marco-MiniLM-L6-v2` over the best 24 raised the
evidence in the top ten from 0.82 to 0.84, and in the top five from 0.66 to 0.73, on 128 tuning
questions of benchmarks/locomo.py. It took 0.7 s for each query, and a search takes 2 ms.
"""

from __future__ import annotations

import heapq
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

import numpy as np
from numpy.typing import NDArray

from townsfolk.errors import InputError
from townsfolk.language.locales import with_english_dates
from townsfolk.language.periods import periods_in, without_periods
from townsfolk.mind.memory.index import Episodes, Times
from townsfolk.mind.memory.relevance import Searcher, relevance_to
from townsfolk.mind.memory.stream import Memory, Stream, in_hours
from townsfolk.mind.settings import Retrieval
from townsfolk.models.own import Candidates, Scoring

Where = Callable[[Memory], bool]
_FIRST_FEW, _COMPARED = 64, 20
_TIE_BREAK = 0.1
"""The say of recency and importance together, when a query is about something in particular."""
_OTHER_TIME = 0.5
# Cosines from which one memory may change another, and from which it begins to repeat it.
_SAME_SUBJECT, _REPEATS = 0.55, 0.8
_VAGUE = 0.7
"""The focus below which a query is about nothing in particular."""


@dataclass(frozen=True)
class Recalled:
    """A memory with the parts of its score. The paper's method has three parts."""

    memory: Memory
    recency: float
    importance: float
    relevance: float
    score: float
    bearing: float
    """How near it is to the query, on the scale of a cosine. All are near to an open question."""
    meaning: float = 0.0
    words: float = 0.0
    neighbours: float = 0.0
    focus: float = 1.0
    timeliness: float = 1.0
    novelty: float = 1.0
    follows: int | None = None
    """The best memory, if this is the latest word on its subject, and so takes its score."""


def ranked(
    stream: Stream,
    query: str,
    now: datetime,
    searcher: Searcher,
    weights: Retrieval,
    scoring: Scoring | None = None,
    where: Where = lambda _: True,
) -> Iterator[Recalled]:
    """Best first, and of equal scores the newer first. `where` does not affect the scaling."""
    if not len(stream):
        return
    if weights.method == "hybrid":
        yield from _hybrid(stream, query, now, searcher, weights, scoring, where)
        return
    # The paper's formula.
    meaning = stream.vectors @ searcher.embed(query)
    terms = _recency(stream, now, weights), _scaled(stream.importance), _scaled(meaning)
    if scoring:
        score = _as_the_user_scores(stream, scoring, *terms)
    else:
        score = weights.recency * terms[0] + weights.importance * terms[1]
        score += weights.relevance * terms[2]
    for row in _best_first(score):
        if where(stream[row]):
            recency, importance, relevance = (term.item(row) for term in terms)
            yield Recalled(
                stream[row], recency, importance, relevance, score.item(row), meaning.item(row)
            )


def _hybrid(
    stream: Stream,
    query: str,
    now: datetime,
    searcher: Searcher,
    weights: Retrieval,
    scoring: Scoring | None,
    where: Where,
) -> Iterator[Recalled]:
    """Relevance leads. Recency and importance break near ties, and lead for a vague query."""
    periods = periods_in(with_english_dates(query, searcher.language), now)
    # An old memory's "yesterday" is another day, so the words themselves must not match.
    found = relevance_to(without_periods(query) if periods else query, stream, searcher)
    recency, importance = _recency(stream, now, weights), _scaled(stream.importance)
    timely = None
    if scoring:
        score = _as_the_user_scores(
            stream, scoring, recency, importance, found.scaled.astype(float)
        )
    else:
        say = (1 - found.focus + _TIE_BREAK) / 2
        score = say * weights.recency * recency + say * weights.importance * importance
        score += found.focus * weights.relevance * found.scaled
        narrows = periods and weights.relevance
        if narrows and (then := stream.derived(Times).within(stream, periods)).any():
            timely = then
            score *= np.where(timely, 1, _OTHER_TIME * found.focus)

    def recalled(row: int) -> Recalled:
        meaning, words = found.meaning.item(row), found.words.item(row)
        neighbours = found.neighbours.item(row)
        timeliness = 1.0 if timely is None or timely[row] else _OTHER_TIME * found.focus
        near = max(meaning + max(neighbours, 0), words) * timeliness
        if timely is not None and timely[row] and found.focus < 1:
            near = 1
        elif timely is None and found.focus < _VAGUE:
            near = max(near, found.openness)
        return Recalled(
            stream[row],
            recency.item(row),
            importance.item(row),
            found.scaled.item(row),
            score.item(row),
            near,
            meaning,
            words,
            neighbours,
            found.focus,
            timeliness,
        )

    rows = (row for row in _best_first(score) if where(stream[row]))
    if scoring or not weights.relevance:
        yield from map(recalled, rows)
        return
    variety = _Variety(stream, score)
    for place, (row, novelty) in enumerate(variety.picks(rows)):
        best = recalled(row)
        yield best if novelty == 1 else replace(best, novelty=novelty, score=best.score * novelty)
        if not place and found.focus >= _VAGUE and (later := _sequel(stream, row, score, where)):
            variety.take(later)
            yield replace(recalled(later), score=best.score, follows=best.memory.id)


class _Variety:
    """Marks a memory down for each one already picked that says nearly the same."""

    def __init__(self, stream: Stream, score: NDArray[np.float64]) -> None:
        self._vectors, self._score = stream.vectors, score
        self._picked = np.empty((_COMPARED, self._vectors.shape[1]), np.float32)
        self._taken: set[int] = set()

    def take(self, row: int) -> None:
        if len(self._taken) < _COMPARED:
            self._picked[len(self._taken)] = self._vectors[row]
        self._taken.add(row)

    def picks(self, best_first: Iterator[int]) -> Iterator[tuple[int, float]]:
        """A mark can only fall, so a memory is looked at again only when it would be next."""
        waiting: list[tuple[float, int]] = []
        unseen = next(best_first, None)
        while waiting or unseen is not None:
            if unseen is not None and not (waiting and waiting[0] < self._key(unseen, 1)):
                row, unseen = unseen, next(best_first, None)
            else:
                row = -heapq.heappop(waiting)[1]
            if row in self._taken:
                continue
            key = self._key(row, novelty := self._novelty(row))
            if (waiting and waiting[0] < key) or (
                unseen is not None and self._key(unseen, 1) < key
            ):
                heapq.heappush(waiting, key)
            else:
                self.take(row)
                yield row, novelty

    def _key(self, row: int, novelty: float) -> tuple[float, int]:
        return -self._score.item(row) * novelty, -row

    def _novelty(self, row: int) -> float:
        likenesses = (self._picked[: len(self._taken)] @ self._vectors[row]).tolist()
        # Rounded, since the last digits of a product vary with the number of rows.
        return math.prod(
            1 - 4 * (round(near, 3) - _REPEATS) for near in likenesses if near > _REPEATS
        )


def _sequel(stream: Stream, best: int, score: NDArray[np.float64], where: Where) -> int | None:
    """The latest word on the best memory's subject, which may change it: the model is to judge."""
    rows = best + 1 + np.flatnonzero(score[best + 1 :] >= score[best] / 4)
    if len(rows) > _FIRST_FEW:
        rows = np.sort(rows[np.argpartition(score[rows], -_FIRST_FEW)[-_FIRST_FEW:]])
    likeness = stream.vectors[rows] @ stream.vectors[best]
    episodes, earlier = stream.derived(Episodes), stream[best]
    alike = {
        row: near
        for row, near in zip(rows.tolist(), likeness.tolist(), strict=True)
        if near >= _SAME_SUBJECT
        and stream[row].text != earlier.text
        and stream[row].time > earlier.time
        and stream[row].kind != "plan"
        and not episodes.together(row, best)
        and where(stream[row])
    }
    nearest = max(alike.values(), default=0)
    return max((row for row, near in alike.items() if near >= nearest - 0.1), default=None)


def _recency(stream: Stream, now: datetime, weights: Retrieval) -> NDArray[np.float64]:
    return _scaled(np.exp(math.log(weights.decay) * (in_hours(now) - stream.retrieved)))


def _as_the_user_scores(
    stream: Stream, scoring: Scoring, *terms: NDArray[np.float64]
) -> NDArray[np.float64]:
    recency, importance, relevance = terms
    given = scoring(Candidates(recency, importance, relevance, stream.__getitem__))
    score = np.asarray(given, float)
    if score.shape != recency.shape or np.isnan(score).any():
        raise InputError("A scoring function must give one number for each memory.")
    return score


def _best_first(score: NDArray[np.float64]) -> Iterator[int]:
    """Few callers look past the first few, so the rest are sorted only when asked for."""
    least = (
        np.partition(score, -_FIRST_FEW)[-_FIRST_FEW] if len(score) > 8 * _FIRST_FEW else -np.inf
    )
    for among in (np.greater_equal, np.less):
        rows = np.flatnonzero(among(score, least))
        yield from rows[np.argsort(score[rows], kind="stable")[::-1]].tolist()


def _scaled(values: NDArray[Any]) -> NDArray[np.float64]:
    """Min-max scaling. When all are equal, none is high or low: each gets one half."""
    low, high = float(values.min()), float(values.max())
    # Equal vectors can differ in the last digit of their product with the query.
    if high - low <= 1e-6 * abs(high):
        return np.full(len(values), 0.5)
    scaled: NDArray[np.float64] = np.subtract(values, low, dtype=np.float64)
    scaled /= high - low
    return scaled
