"""The numbers that a scenario may set. Where the paper gives one, it is the default."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from townsfolk.language.terms import ENGLISH

Method = Literal["hybrid", "paper"]


@dataclass(frozen=True)
class Retrieval:
    recency: float = 1.0
    importance: float = 1.0
    relevance: float = 1.0
    decay: float = 0.995
    """For each game hour since a memory was last retrieved."""
    top_k: int = 5
    method: Method = "hybrid"


@dataclass(frozen=True)
class Settings:
    retrieval: Retrieval = Retrieval()
    reflection_threshold: int = 150
    sight: int = 12
    """In tiles."""
    language: str = ENGLISH

    @property
    def in_english(self) -> bool:
        return self.language == ENGLISH
