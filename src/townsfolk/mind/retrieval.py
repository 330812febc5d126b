"""Retrieval: recency, importance and relevance, each scaled to 0-1, weighted and summed."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import numpy as np
from numpy.typing import NDArray

from townsfolk.errors import InputError
from townsfolk.mind.memory import Memory, Stream, in_hours
from townsfolk.mind.settings import Retrieval
from townsfolk.models.base import Vector
from townsfolk.models.own import Candidates, Scoring

_FIRST_FEW = 64


@dataclass(frozen=True)
class Recalled:
    memory: Memory
    recency: float
    importance: float
    relevance: float
    score: float


def ranked(
    stream: Stream,
    query: Vector,
    now: datetime,
    weights: Retrieval,
    scoring: Scoring | None = None,
    where: Callable[[Memory], bool] | None = None,
) -> Iterator[Recalled]:
    """Best first, and of equal scores the newer first. `where` does not affect the scaling."""
    if not len(stream):
        return
    recency = _scaled(np.exp(math.log(weights.decay) * (in_hours(now) - stream.retrieved)))
    importance = _scaled(stream.importance)
    relevance = _scaled(stream.vectors @ query)
    if scoring is None:
        score = weights.recency * recency + weights.importance * importance
        score += weights.relevance * relevance
    else:
        score = np.asarray(
            scoring(Candidates(recency, importance, relevance, stream.__getitem__)), float
        )
        if score.shape != recency.shape or np.isnan(score).any():
            raise InputError("A scoring function must give one number for each memory.")
    for row in _best_first(score):
        if where is None or where(stream[row]):
            terms = (float(column[row]) for column in (recency, importance, relevance, score))
            yield Recalled(stream[row], *terms)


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
