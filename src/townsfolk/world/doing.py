"""What someone is doing, as anyone in sight can see."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from townsfolk.world.places import Tile

Manner = Literal[
    "do", "attend", "urgent", "wait", "sleep", "walk", "talk", "meet", "frozen", "gone"
]


@dataclass(frozen=True)
class Doing:
    """`end` is when it will end unless something breaks it off."""

    manner: Manner
    activity: str
    place: str
    start: datetime
    end: datetime
    importance: int = 1
    mends: bool = False
    because: int | None = None
    partner: str | None = None
    path: tuple[Tile, ...] = ()
    """The tiles crossed: over the whole of a walk, or in the first moments of anything else."""
