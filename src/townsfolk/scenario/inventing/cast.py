"""Who lives, works and quarrels with whom. Rules settle it, so that both sides always agree."""

from __future__ import annotations

import itertools
import random
from dataclasses import dataclass

_TEMPERS = (
    *("warm and talkative", "blunt and proud", "shy and careful", "cheerful and reckless"),
    *("stubborn and loyal", "anxious and kind", "ambitious and sly", "calm and dry-witted"),
    *("nosy and generous", "gloomy and honest", "dreamy and forgetful", "strict and fair"),
)
TIES = {
    "are close friends": "helped",
    "have fallen out": "accused",
    "trust each other": "warned",
    "are rivals": "beat",
}
"""How two people may stand, and what one did to the other to bring that about."""
# Each member is (a woman or not, years older than the first).
_HOUSEHOLDS = {
    "couple": ((True, 0), (False, 2)),
    "man alone": ((False, 0),),
    "parent and child": ((False, 0), (True, -26)),
    "woman alone": ((True, 0),),
    "siblings": ((True, 0), (False, -3)),
}
_KIN = {
    "couple": ("wife", "husband"),
    "parent and child": ("father", "daughter"),
    "siblings": ("sister", "brother"),
}


@dataclass(frozen=True)
class Part:
    """A resident before it has a name."""

    woman: bool
    age: int
    temper: str
    household: int
    kin: str
    """What it is to the other member of its household, if there is one."""
    workplace: int

    @property
    def shares_a_bed(self) -> bool:
        return self.kin in _KIN["couple"]


def cast(count: int, workplaces: int, chance: random.Random) -> list[Part]:
    parts: list[Part] = []
    tempers, kinds = chance.sample(_TEMPERS, len(_TEMPERS)), list(_HOUSEHOLDS)
    for household in range(count):
        kind = kinds[household % len(kinds)]
        members = _HOUSEHOLDS[kind][: count - len(parts)]
        age = chance.randint(46, 64) if kind == "parent and child" else chance.randint(24, 60)
        for n, (woman, older) in enumerate(members):
            kin = _KIN[kind][n] if len(members) > 1 else ""
            temper = tempers[len(parts) % len(tempers)]
            parts.append(Part(woman, age + older, temper, household, kin, len(parts) % workplaces))
    return parts


def ties(parts: list[Part]) -> list[tuple[int, int, str]]:
    """Pairs from different households, and how they stand. They join the town into one."""
    pairs: dict[tuple[int, int], None] = {}
    for one, part in enumerate(parts):
        later = (n % len(parts) for n in range(one + 1, one + len(parts)))
        other = next((n for n in later if parts[n].household != part.household), None)
        if other is not None:
            pairs[min(one, other), max(one, other)] = None
    return [(one, other, tie) for (one, other), tie in zip(pairs, itertools.cycle(TIES))]
