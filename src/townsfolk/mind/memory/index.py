"""What search needs beside the vectors: each memory's words, neighbours and times.

An index reads memories when it is first asked, and only ever grows. Every answer is for the
stream that is given, so a snapshot is unaffected by what the index has read since.
"""

from __future__ import annotations

import math
from array import array
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Sequence
from datetime import datetime

import numpy as np
from numpy.typing import NDArray

from townsfolk.language.periods import Period, mentions_in, periods_in
from townsfolk.language.terms import speaker_of, terms
from townsfolk.mind.memory.stream import Memory, Stream, in_hours
from townsfolk.world.clock import MINUTE

Rows = NDArray[np.int64]
Scores = NDArray[np.float32]
# BM25's constants. The usual length is fixed, so that a new memory changes no earlier weight.
_SATURATION, _LENGTH_MATTERS, _USUAL_LENGTH = 1.2, 0.2, 12
_LONGEST = 60
"""A longer memory is marked down no further. Only its words can find what is near its end."""


class Words:
    """BM25, as rows that grow a memory at a time."""

    def __init__(self) -> None:
        self._read = 0
        self._rows: defaultdict[str, array[int]] = defaultdict(lambda: array("q"))
        self._weights: defaultdict[str, array[float]] = defaultdict(lambda: array("f"))

    def shares(self, stream: Stream, query: list[str], language: str) -> Scores:
        """How much of the query each memory holds, rare words counting most. All is about 1."""
        size = len(stream)
        for row in range(self._read, size):
            self._add(terms(stream[row].text, language))
        held, total = np.zeros(size, np.float32), 0.0
        for term in dict.fromkeys(query):
            count = bisect_left(self._rows.get(term, ()), size)
            rarity = math.log(1 + (size - count + 0.5) / (count + 0.5))
            total += rarity
            if count:
                weights = np.frombuffer(self._weights[term], np.float32, count)
                held[_first(self._rows[term], count)] += weights * np.float32(rarity)
        held /= total or 1
        return held

    def _add(self, its_terms: list[str]) -> None:
        length = min(len(its_terms), _LONGEST) / _USUAL_LENGTH
        damping = _SATURATION * (1 + _LENGTH_MATTERS * (length - 1))
        for term, times in Counter(its_terms).items():
            self._rows[term].append(self._read)
            self._weights[term].append(times * (_SATURATION + 1) / (times + damping))
        self._read += 1


class Episodes:
    """Which memories belong together: a conversation, an interview, or seeds that share a date."""

    def __init__(self) -> None:
        self._read = 0
        self._latest: dict[Hashable, int] = {}
        self._first, self._later, self._before = array("q"), array("q"), array("q")
        self._spoken = array("q")
        self._by_speaker: defaultdict[str, array[int]] = defaultdict(lambda: array("q"))

    def read(self, stream: Stream, dated: Collection[datetime]) -> Episodes:
        """`dated` are the times that the author gave to seeds. The others share only the start."""
        for row in range(self._read, len(stream)):
            memory, first = stream[row], row
            if (episode := _episode_of(memory, dated)) is not None:
                if (before := self._latest.get(episode)) is not None:
                    self._later.append(row)
                    self._before.append(before)
                    first = self._first[before]
                self._latest[episode] = row
                if speaker := speaker_of(memory.text):
                    self._spoken.append(row)
                    self._by_speaker[speaker].append(row)
            self._first.append(first)
            self._read += 1
        return self

    def together(self, row: int, other: int) -> bool:
        return self._first[row] == self._first[other]

    def lift(self, scores: Scores, share: float) -> Scores:
        """A share of the way up to each neighbour's score, and to the best in its episode."""
        lift = np.zeros_like(scores)
        if count := bisect_left(self._later, len(scores)):
            later, before = _first(self._later, count), _first(self._before, count)
            first, theirs = _first(self._first, len(scores)), scores[later]
            best = scores.copy()
            np.maximum.at(best, first[later], theirs)
            lift = best[first] - scores
            rise = theirs - scores[before]
            lift[before] += np.maximum(rise, 0)
            lift[later] -= np.minimum(rise, 0)
            lift *= share
        return lift

    def said_by_others(self, names: Collection[str], size: int) -> Rows | None:
        """The other speakers' lines, in the episodes in which one of `names` speaks too."""
        if not (speakers := [self._by_speaker[name] for name in names if name in self._by_speaker]):
            return None
        theirs = np.concatenate([_first(rows, bisect_left(rows, size)) for rows in speakers])
        first = _first(self._first, size)
        present = np.zeros(size, bool)
        present[first[theirs]] = True
        beside = present[first]
        beside[theirs] = False
        spoken = _first(self._spoken, bisect_left(self._spoken, size))
        return spoken[beside[spoken]]


class Times:
    """When each memory was made, and the times that it speaks of."""

    def __init__(self) -> None:
        self._read = 0
        self._rows, self._starts, self._ends = array("q"), array("d"), array("d")

    def within(self, stream: Stream, periods: Sequence[Period]) -> NDArray[np.bool_]:
        size = len(stream)
        for row in range(self._read, size):
            for period in times_of(stream[row]):
                self._rows.append(row)
                self._starts.append(in_hours(period.start))
                self._ends.append(in_hours(period.end))
            self._read += 1
        count = bisect_left(self._rows, size)
        starts, ends = (
            np.frombuffer(column, float, count) for column in (self._starts, self._ends)
        )
        found = np.zeros(size, bool)
        for period in periods:
            start, end = in_hours(period.start), in_hours(period.end)
            # "Last year" is no sign that a memory is about one day of it, nor "today" one hour.
            fine_enough = ends - starts < max(12, 32 * (end - start))
            near = (starts < end) & (ends > start) & fine_enough
            found[_first(self._rows, count)[near]] = True
        return found


def _episode_of(memory: Memory, dated: Collection[datetime]) -> Hashable:
    if memory.source == "interviewed" or (memory.source == "seeded" and memory.time in dated):
        return memory.source, memory.time
    return memory.conversation


def times_of(memory: Memory) -> list[Period]:
    """A summary and a plan are about the time that they name, and not when they were made."""
    if memory.source == "summarised":
        return [p for day in mentions_in(memory.text, memory.time)[:1] for p in day.periods]
    spoken_of = periods_in(memory.text, memory.time)
    if memory.source == "planned":
        return spoken_of
    # What someone did is remembered when it ends.
    began = memory.time - 30 * MINUTE * (memory.source == "done")
    return [Period(began, memory.time + MINUTE / 60), *spoken_of]


def _first(rows: array[int], count: int) -> Rows:
    return np.frombuffer(rows, np.int64, count)
