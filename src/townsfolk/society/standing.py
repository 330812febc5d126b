"""What the books hold about each person, and about the town."""

from __future__ import annotations

from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from townsfolk.society.charter import Calling, Lot
from townsfolk.society.quests import Quests
from townsfolk.world.clock import DAY

HALF_LIFE = 21 * DAY
WARM, COLD, HOSTILE = 20, -15, -60
SECOND_THOUGHTS = 20
"""How far regard must move to undo a leaning."""
Stance = Literal["warm", "neutral", "wary", "cold", "hostile"]


@dataclass(frozen=True)
class Feeling:
    value: int
    """From -100 to 100, when it last moved."""
    since: datetime
    causes: tuple[tuple[int, int], ...] = ()
    """The deeds that moved it most, and by how much."""

    def at(self, now: datetime, settled: int) -> int:
        left: float = 0.5 ** ((now - self.since) / HALF_LIFE)
        return round(settled + (self.value - settled) * left)


def stance_of(regard: int) -> Stance:
    if regard <= COLD:
        return "hostile" if regard <= HOSTILE else "cold"
    return "warm" if regard >= WARM else "wary" if regard <= -5 else "neutral"


@dataclass(frozen=True)
class Promise:
    id: int
    """That of the deed which made it."""
    to: str
    good: str
    number: int
    """What is still owed."""
    due: datetime
    broken: int | None = None
    """The deed of breaking it. The debt stands."""


@dataclass(frozen=True)
class Side:
    leader: str
    rival: str
    """The other faction's leader."""
    deed: int
    feud: int | None = None
    """On a leader, the deed with which the feud broke out."""


@dataclass(frozen=True)
class Leaning:
    """What a resident chose while it was awake, and keeps to while it is dormant."""

    choice: str
    since: datetime
    regards: dict[str, int]
    """What it then thought of those concerned."""
    deed: int | None = None
    """The one that it is about."""


@dataclass(frozen=True)
class Standing:
    """Each field is saved apart whenever it changes."""

    ties: tuple[str, ...] = ()
    """Its home and its workplace. A player has none."""
    calling: Calling = field(default_factory=Calling)
    goods: Lot = field(default_factory=dict)
    feelings: dict[str, Feeling] = field(default_factory=dict)
    owes: tuple[Promise, ...] = ()
    side: Side | None = None
    tales: tuple[int, ...] = ()
    """The deeds that it has lately heard of, each of which sways it only once."""
    tried: tuple[str, ...] = ()
    """Today's errands and favours."""
    takings: int = 0
    """From sales that have not been taxed yet."""
    taxes_felt: dict[str, int] = field(default_factory=dict)
    """The rate that it has come to expect of each office."""
    leanings: dict[str, Leaning] = field(default_factory=dict)
    """By matter."""


@dataclass(frozen=True)
class Seat:
    holder: str
    tax: int
    election: datetime
    won_by: int | None = None
    taxed_by: int | None = None
    taxed_at: datetime | None = None
    decreed: bool = False
    """Whether the tax was fixed from outside, so that no holder changes it."""
    rivals: tuple[str, ...] = ()
    """Those who stand against the holder, once they are known."""
    polling: datetime | None = None
    """When the poll opened, until the votes are counted."""


@dataclass(frozen=True)
class Commonwealth:
    prices: Lot = field(default_factory=dict)
    seats: dict[str, Seat] = field(default_factory=dict)
    quests: Quests = field(default_factory=Quests)
