"""The rules that a scenario declares."""

from __future__ import annotations

from dataclasses import dataclass, field

Lot = dict[str, int]
"""Goods and counts. Money is a good."""
MOST_OF_A_GOOD = 10**15


@dataclass(frozen=True)
class Calling:
    """How one resident makes a living, and what for."""

    makes: Lot = field(default_factory=dict)
    """In a day's work."""
    needs: Lot = field(default_factory=dict)
    """What a day's work uses up. Without all of it, nothing is made."""
    uses: Lot = field(default_factory=dict)
    """Each day."""
    sells: tuple[str, ...] = ()
    buys: tuple[str, ...] = ()
    """What it gathers, a little each day, without using it up."""
    target: Lot = field(default_factory=dict)
    """What it means to hold one day."""
    seeks: str = ""
    """An office."""
    regards: dict[str, int] = field(default_factory=dict)
    """What it thinks of others at the start, and returns to in time."""


@dataclass(frozen=True)
class Office:
    name: str
    holder: str
    term: int = 14
    """In days."""
    tax: int = 0
    """At the start, as a percentage of sellers' takings."""
    most_tax: int = 0
    fine: int = 0
    """What its holder takes from someone who breaks a promise."""


@dataclass(frozen=True)
class Charter:
    money: str = "money"
    goods: tuple[str, ...] = ()
    """Everything that anyone holds, makes or wants, money included."""
    prices: Lot = field(default_factory=dict)
    uses: Lot = field(default_factory=dict)
    """What every resident uses each day."""
    offices: tuple[Office, ...] = ()
    purse: Lot = field(default_factory=dict)
    """What a player arrives with."""
    beat: int = 10
    """The minutes between one look at its affairs and an awake resident's next."""
    most_awake: int = 40
    romance: bool = False
