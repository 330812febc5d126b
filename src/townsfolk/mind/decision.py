"""The record of a choice: what was asked, what was in mind, and what came of it."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import datetime
from typing import Literal, Protocol

from townsfolk.mind.memory import Memory
from townsfolk.mind.state import Mind


class _Landing(Protocol):
    now: datetime

    def link(self, decision: Decision, memory: int) -> None: ...


@dataclass(frozen=True)
class Decision:
    resident: str
    time: datetime
    kind: str
    question: str
    options: tuple[str, ...]
    choice: str
    odds: dict[str, float] | None = None
    memories: tuple[Memory, ...] = ()
    """Those that were in the prompt."""
    reason: str | None = None
    by: Literal["model", "routine", "fallback"] = "routine"

    def keep(self, at: _Landing, mind: Mind, text: str, importance: int) -> Memory:
        """Remember having made it."""
        evidence = (memory.id for memory in self.memories)
        memory = mind.remember(at.now, "plan", "inferred", text, importance, evidence)
        at.link(self, memory.id)
        return memory
