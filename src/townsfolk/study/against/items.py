"""Each closed question as arrays: who gave which answer, in life and in the simulation."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from townsfolk.store.records import Record
from townsfolk.study.against.correction import Numbers
from townsfolk.study.against.spellings import Given
from townsfolk.study.questions import Question
from townsfolk.study.routing import picks_in


@dataclass(frozen=True)
class Item:
    """Each array has a column for each option, and a row for each person or resident."""

    label: str
    options: tuple[str, ...]
    real: Numbers
    drawn: Numbers
    odds: Numbers
    """From a model that gives none, its answer is certain."""
    ordered: tuple[int, ...] = ()
    """The options that make a scale, in order."""
    values: tuple[Numbers, Numbers] | None = None
    """Each person's number and each resident's expected one, or NaN off the scale."""


def items_of(question: Question, real: Sequence[Given], rows: Sequence[Record]) -> Iterator[Item]:
    """Each of several choices is a question of its own, and a ranking is its first choice."""
    if question.type == "number":
        yield _in_quarters(question.label, np.array(real), np.array([r["value"] for r in rows]))
        return
    picked = [given for given in real if isinstance(given, tuple)]
    if question.type == "several":
        for choice in question.choices:
            were = [choice in picks_in(row) for row in rows]
            odds = [(r["odds"] or {choice: was})[choice] for r, was in zip(rows, were, strict=True)]
            shares = ([choice in given for given in picked], were, odds)
            truth, drawn, chances = (np.array([[p, 1 - p] for p in s], float) for s in shares)
            label = f"{question.label}: {choice}"
            yield Item(label, ("picked", "not picked"), truth, drawn, chances)
        return
    options = tuple(question.options)

    def table(chances: Iterator[Mapping[str, float]]) -> Numbers:
        return np.array([[one.get(option, 0) for option in options] for one in chances], float)

    truth = table({given[0]: 1} for given in picked)
    drawn = table({picks_in(row)[0]: 1} for row in rows)
    chances = table(row["odds"] or {picks_in(row)[0]: 1} for row in rows)
    points = {n: value for n, value in enumerate(question.options.values()) if value is not None}
    on_scale = sorted(points, key=points.__getitem__)

    def mean(shares: Numbers) -> Numbers:
        with np.errstate(invalid="ignore"):
            weighed = shares[:, on_scale] @ np.array([points[n] for n in on_scale], float)
            return np.asarray(weighed / shares[:, on_scale].sum(axis=1))

    values = (mean(truth), mean(chances)) if points else None
    yield Item(question.label, options, truth, drawn, chances, tuple(on_scale), values)


def _in_quarters(label: str, real: Numbers, simulated: Numbers) -> Item:
    names, band = bands(real, 4)
    truth, drawn = (np.eye(len(names))[list(map(band, one))] for one in (real, simulated))
    return Item(label, names, truth, drawn, drawn, tuple(range(len(names))), (real, simulated))


def bands(numbers: Numbers, count: int) -> tuple[tuple[str, ...], Callable[[float], int]]:
    """Ranges that hold about as many each, and which of them a number is in."""
    tops = np.unique(np.quantile(numbers, np.arange(1, count) / count, method="lower"))
    between = (f"over {low:g}, up to {high:g}" for low, high in pairwise(tops))
    names = (f"up to {tops[0]:g}", *between, f"over {tops[-1]:g}")
    return names, lambda number: int(np.searchsorted(tops, number))
