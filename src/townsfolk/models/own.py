"""The parts that a user may put in place of ours."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray

from townsfolk.actions.action import Action
from townsfolk.errors import InputError
from townsfolk.models.base import Answer, Blank, Embedder, Model, Prompt, Vector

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


class OwnModel:
    def __init__(self, model: Model) -> None:
        self.name, self._model = model.name, model

    async def answer(self, prompt: Prompt, seed: int) -> Answer:
        try:
            answer = await self._model.answer(prompt, seed)
        except Exception as error:
            error.add_note(f"{self.name} was answering {prompt.about}.")
            raise
        odds = {
            blank.name: self._scaled(answer.odds[blank.name], blank, prompt)
            for blank in prompt.blanks
            if blank.odds and answer.odds.get(blank.name)
        }
        return replace(answer, odds=odds)

    def _scaled(self, given: dict[str, float], blank: Blank, prompt: Prompt) -> dict[str, float]:
        whole = math.fsum(given.values())
        if given.keys() - set(blank.choices) or min(given.values()) < 0 or not 0 < whole < math.inf:
            raise InputError(
                f"{self.name} gave the odds {given} for {prompt.about}. They must be finite "
                f"numbers, 0 or more and not all 0, for some of {list(blank.choices)}."
            )
        return {choice: float(given.get(choice, 0) / whole) for choice in blank.choices}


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
    actions: tuple[type[Action], ...] = ()
