"""Retrieval: recency, importance and relevance, each scaled to 0-1, weighted and summed."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import numpy as np
from numpy.typing import NDArray

from townsfolk.mind.memory import Memory, Stream, in_hours
from townsfolk.mind.settings import Retrieval
from townsfolk.models.base import Vector


@dataclass(frozen=True)
class Recalled:
    memory: Memory
    recency: float
    importance: float
    relevance: float
    score: float


def ranked(stream: Stream, query: Vector, now: datetime, weights: Retrieval) -> Iterator[Recalled]:
    """Every memory, best first, and of equal scores the newer first. Changes nothing."""
    if not len(stream):
        return
    recency = _scaled(weights.decay ** (in_hours(now) - stream.retrieved))
    importance = _scaled(stream.importance)
    relevance = _scaled(stream.vectors @ query)
    score = (
        weights.recency * recency + weights.importance * importance + weights.relevance * relevance
    )
    for row in np.argsort(score, kind="stable")[::-1]:
        terms = (float(column[row]) for column in (recency, importance, relevance, score))
        yield Recalled(stream[row], *terms)


def _scaled(values: NDArray[Any]) -> NDArray[np.float64]:
    """Min-max scaling. When all are equal, none is high or low: each gets one half."""
    low, high = float(values.min()), float(values.max())
    # Equal vectors can differ in the last digit of their product with the query.
    if high - low <= 1e-6 * abs(high):
        return np.full(len(values), 0.5)
    return (values.astype(np.float64) - low) / (high - low)
