"""What a mind may ask of the world, and what the world answers."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from townsfolk.world.places import Tile

Manner = Literal["do", "attend", "urgent", "wait", "sleep", "walk", "talk", "frozen", "gone"]
Travel = Literal["path", "straight", "reported"]
"""A walk follows a path, takes only its time, or lasts until a game says that it has ended."""


@dataclass(frozen=True)
class Do:
    """Do something at a spot. If it is in another place, the world starts the walk there."""

    activity: str
    place: str
    until: datetime
    manner: Manner = "do"
    importance: int = 1
    mends: bool = False
    """If it is carried through, the thing at `place` is back to normal."""
    because: int | None = None
    """The memory, usually a plan, behind it."""


@dataclass(frozen=True)
class Talk:
    partner: str
    because: int | None = None


@dataclass(frozen=True)
class Action:
    """What someone is doing. `end` is when it will end unless something breaks it off."""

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


@dataclass(frozen=True)
class Refusal:
    reason: Literal["closed", "full", "unreachable", "busy"]
    words: str
    """The reason as the resident perceives it."""
