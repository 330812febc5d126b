"""The ledger's entries. Goods and regard move by a deed, and in no other way."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import datetime
from typing import Literal, NamedTuple

from townsfolk.society.charter import Lot
from townsfolk.text import listed

Kind = Literal[
    "make",
    "use",
    "want",
    "arrival",
    "fortune",
    "trade",
    "gift",
    "refusal",
    "price",
    "promise",
    "kept",
    "broken",
    "mended",
    "lapsed",
    "chat",
    "gossip",
    "misgiving",
    "quarrel",
    "amends",
    "kindness",
    "insult",
    "help",
    "harm",
    "tax",
    "tax_set",
    "tax_felt",
    "fine",
    "vote",
    "election",
    "faction",
    "sided",
    "feud",
    "peace",
    "payoff",
]
PUBLIC = ("price", "tax_set", "election", "feud", "peace")
"""What the whole town hears of at once."""
NOBODY = ""
"""Where goods come from when they are made, and go when they are used."""


class Transfer(NamedTuple):
    giver: str
    taker: str
    good: str
    number: int


class Shift(NamedTuple):
    """A change in what `who` thinks of `about`."""

    who: str
    about: str
    by: int


@dataclass(frozen=True)
class Deed:
    id: int
    time: datetime
    kind: Kind
    doer: str
    other: str
    place: str
    text: str
    transfers: tuple[Transfer, ...] = ()
    shifts: tuple[Shift, ...] = ()
    because: tuple[int, ...] = ()
    good: str | None = None
    """The one whose price it set."""

    @property
    def sway(self) -> int:
        """What it did to the other's regard for the doer."""
        return sum(s.by for s in self.shifts if (s.who, s.about) == (self.other, self.doer))


@dataclass(frozen=True)
class Tale:
    """A deed as gossip carries it."""

    deed: int
    doer: str
    other: str
    sway: int


def moving(giver: str, taker: str, lot: Lot) -> list[Transfer]:
    return [Transfer(giver, taker, good, n) for good, n in sorted(lot.items()) if n]


def so_many(number: int, good: str) -> str:
    plural = good.endswith("s") and not good.endswith("ss")
    return f"{number} {good[:-1] if number == 1 and plural else good}"


def in_words(lot: Lot) -> str:
    return listed(so_many(n, good) for good, n in sorted(lot.items()) if n) or "nothing"
