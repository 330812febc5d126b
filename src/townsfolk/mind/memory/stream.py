"""The memory stream: everything that one resident has seen, heard, done, planned and inferred."""

from __future__ import annotations

import copy
import itertools
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from operator import attrgetter
from typing import Any, Literal, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from townsfolk.models.base import Vector
from townsfolk.world.clock import HOUR

Kind = Literal["seed", "observation", "conversation", "reflection", "plan"]
Source = Literal[
    "seeded",
    "seen",
    "done",
    "heard",
    "inferred",
    "planned",
    "whispered",
    "announced",
    "interviewed",
    "ledger",
    "summarised",
]
_Number = TypeVar("_Number", bound=np.generic)
_Derived = TypeVar("_Derived")
_ID = attrgetter("id")
_EPOCH = datetime(2000, 1, 1)


class Quote(NamedTuple):
    """The words that a memory's sentence was made around."""

    kind: Literal["news", "remark", "confidence", "question", "denial"]
    words: str
    asker: str = ""
    answer: str = ""


@dataclass(frozen=True)
class Memory:
    id: int
    resident: str
    time: datetime
    kind: Kind
    source: Source
    text: str
    importance: int
    evidence: tuple[int, ...] = ()
    teller: str | None = None
    conversation: int | None = None
    deed: int | None = None
    quote: Quote | None = None

    @property
    def news(self) -> str:
        """Its text, without who told it."""
        quote = self.quote
        return quote.words if quote and quote.kind in ("news", "remark") else self.text

    @property
    def confidence(self) -> str:
        """Its own, or one that it was told. No prompt holds one until `trust` says so."""
        return self.quote.words if self.quote and self.quote.kind == "confidence" else ""


def in_hours(moment: datetime) -> float:
    return (moment - _EPOCH) / HOUR


class Stream:
    """Memories in the order that they were made, with the columns that retrieval scores."""

    def __init__(self) -> None:
        self._memories: list[Memory] = []
        self._rows: dict[int, int] = {}
        self._size = 0
        self._vectors = np.zeros((0, 0), dtype=np.float32)
        self._importance = np.zeros(0)
        self._retrieved = np.zeros(0)
        self._derived: dict[type, Any] = {}
        self.shared: Stream | None = None
        """The town's lore, which its owner recalls beside its own memories."""

    @classmethod
    def of(cls, memories: list[Memory], vectors: NDArray[np.float32]) -> Stream:
        """As if each had been added in turn, and none retrieved since."""
        stream = cls()
        stream._memories, stream._vectors, stream._size = memories, vectors, len(memories)
        stream._rows = {memory.id: row for row, memory in enumerate(memories)}
        stream._importance = np.array([memory.importance for memory in memories], float)
        stream._retrieved = np.array([in_hours(memory.time) for memory in memories], float)
        return stream

    def __len__(self) -> int:
        return self._size

    def __getitem__(self, row: int) -> Memory:
        return self._memories[row]

    @property
    def vectors(self) -> NDArray[np.float32]:
        return self._vectors[: self._size]

    @property
    def importance(self) -> NDArray[np.float64]:
        return self._importance[: self._size]

    @property
    def retrieved(self) -> NDArray[np.float64]:
        """When each was last retrieved, `in_hours`."""
        return self._retrieved[: self._size]

    @property
    def last_id(self) -> int:
        return self._memories[self._size - 1].id if self._size else 0

    def rows_after(self, id: int) -> range:
        """Those of the memories made since the one with this id."""
        return range(bisect_right(self._memories, id, hi=self._size, key=_ID), self._size)

    def find(self, id: int) -> Memory | None:
        """None if it has been folded or forgotten, or is later than this snapshot."""
        row = self._rows.get(id, self._size)
        return self._memories[row] if row < self._size else None

    def newest_first(self, since: datetime = datetime.min) -> Iterator[Memory]:
        for row in reversed(range(self._size)):
            if self._memories[row].time < since:
                return
            yield self._memories[row]

    def oldest_first(self) -> Iterator[Memory]:
        return itertools.islice(self._memories, self._size)

    def near(self, vector: Vector, cosine: float) -> Iterator[Memory]:
        """Those at least so near in meaning, oldest first."""
        rows = (self.vectors @ vector >= cosine).nonzero()[0].tolist() if self._size else []
        return (self._memories[row] for row in rows)

    def only(self, kept: Callable[[Memory], bool]) -> Stream:
        """The stream as it would be had no other memory been made."""
        rows = [row for row, memory in enumerate(self.oldest_first()) if kept(memory)]
        fewer = Stream.of([self._memories[row] for row in rows], self._vectors[rows])
        fewer._retrieved = self._retrieved[rows]
        return fewer

    def derived(self, kind: type[_Derived]) -> _Derived:
        """The one of this kind, such as an index, that the stream and its snapshots share."""
        if kind not in self._derived:
            self._derived[kind] = kind()
        found: _Derived = self._derived[kind]
        return found

    def vector(self, memory: Memory) -> Vector:
        if self.shared is not None and not memory.resident:
            return self.shared.vector(memory)
        vector: Vector = self._vectors[self._rows[memory.id]]
        return vector

    def add(self, memory: Memory, vector: Vector) -> None:
        row = self._size
        if row == len(self._vectors):
            self._vectors = _doubled(self._vectors.reshape(row, len(vector)))
            self._importance = _doubled(self._importance)
            self._retrieved = _doubled(self._retrieved)
        self._vectors[row] = vector
        self._importance[row] = memory.importance
        self._retrieved[row] = in_hours(memory.time)
        self._memories.append(memory)
        self._rows[memory.id] = row
        self._size += 1

    def refresh(self, ids: Iterable[int], now: datetime) -> None:
        """One that has since been folded into a summary is passed over."""
        self._retrieved[[self._rows[id] for id in ids if id in self._rows]] = in_hours(now)

    def snapshot(self) -> Stream:
        """A view that later memories and retrievals do not change. It must not be added to."""
        view = copy.copy(self)
        view._retrieved = self.retrieved.copy()
        return view

    def as_made(self, count: int) -> Stream:
        """A snapshot of the first `count`, as if none had been retrieved."""
        view = copy.copy(self)
        view._size = count
        view._retrieved = np.array([in_hours(memory.time) for memory in view.oldest_first()], float)
        return view


def _doubled(array: NDArray[_Number]) -> NDArray[_Number]:
    spare = np.zeros((max(8, len(array)), *array.shape[1:]), dtype=array.dtype)
    return np.concatenate([array, spare])
