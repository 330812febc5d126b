"""The parts that a user may put in place of ours."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray

from townsfolk.errors import InputError
from townsfolk.models.base import Embedder, Vector
from townsfolk.world.pursuits import Pursuit

OWN = "own:"
"""How the name of a user's embedder begins, in a world."""


class Remembered(Protocol):
    @property
    def text(self) -> str: ...
    @property
    def kind(self) -> str: ...
    @property
    def time(self) -> datetime: ...


@dataclass(frozen=True)
class Candidates:
    """One resident's memories, oldest first, with the paper's three terms scaled to 0-1."""

    recency: NDArray[np.float64]
    importance: NDArray[np.float64]
    relevance: NDArray[np.float64]
    memory: Callable[[int], Remembered]
    """The one at an index."""


Scoring = Callable[[Candidates], ArrayLike]


class OwnEmbedder:
    def __init__(self, embedder: Embedder) -> None:
        self.name, self._embedder = OWN + embedder.name, embedder

    def embed(self, text: str) -> Vector:
        vector = np.asarray(self._embedder.embed(text), dtype=np.float32)
        if vector.ndim != 1 or not np.isfinite(length := np.linalg.norm(vector)) or not length:
            raise InputError(f"{self.name} must give one row of finite numbers, not all of them 0.")
        return vector / length


@dataclass(frozen=True)
class Own:
    embedder: OwnEmbedder | None = None
    scoring: Scoring | None = None
    pursuits: tuple[Pursuit, ...] = ()
