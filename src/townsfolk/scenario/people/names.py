"""Names for those who came without one."""

from __future__ import annotations

import itertools
from collections.abc import Iterable
from typing import Any

from townsfolk.text import words

WOMEN = tuple(
    "Ada Amara Bea Carmen Dalia Elke Farah Greta Hana Imani Jun Katya Leila Mina Nadia Olga Priya "
    "Rosa Sanna Tamar Una Vera Wanda Yara Zofia".split()
)
MEN = tuple(
    "Abel Bruno Cyrus Dario Emeka Felix Goran Hugo Idris Jonas Kenji Luis Milan Nils Omar Pavel "
    "Ravi Stefan Tariq Umar Viktor Wen Xavier Yusuf Zeke".split()
)
EITHER = tuple(
    "Alex Ariel Bo Casey Dana Eden Frankie Gale Harper Indy Jamie Kim Lee Morgan Noor Oakley Pat "
    "Quinn Robin Sasha Toni Uri Val Wren Yuki".split()
)
FAMILIES = tuple(
    "Abara Bell Costa Dunne Eriksen Farrow Gupta Haas Ibarra Jansen Kato Lund Moreau Novak Okafor "
    "Petrov Quill Rahman Silva Tanaka Ueda Varga Walsh Xu Yilmaz Zeller Adler Banda Chow Diallo "
    "Engel Fontaine Garza Horvat Iqbal Joshi Kovac".split()
)
_FEMALE = frozenset("f female woman women girl she her".split())
_MALE = frozenset("m male man men boy he him".split())


class Namer:
    """Gives out names that nobody has, and the same ones on every reading of a file."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken = {name.casefold() for name in taken}
        self._turns = itertools.count()

    def fresh(self, gender: str = "") -> str:
        said = set(words(gender))
        firsts = WOMEN if said & _FEMALE else MEN if said & _MALE else EITHER
        while True:
            turn = next(self._turns)
            # The lists' lengths have no common factor, so every pair comes before any comes again.
            lap, family = turn // (len(firsts) * len(FAMILIES)), FAMILIES[turn * 5 % len(FAMILIES)]
            if lap:
                family += f"-{FAMILIES[lap % len(FAMILIES)]}"
            if lap > len(FAMILIES):
                family += f" {lap}"
            if self.claim(name := f"{firsts[turn * 7 % len(firsts)]} {family}"):
                return name

    def distinct(self, name: str) -> str:
        """The name itself or, for a namesake, the name with a number."""
        numbered = (f"{name[:93]} {number}" for number in itertools.count(2))
        return next(filter(self.claim, itertools.chain([name], numbered)))

    def claim(self, name: str) -> bool:
        """Take the name, if it is free."""
        free = name.casefold() not in self._taken
        self._taken.add(name.casefold())
        return free


def name_the_nameless(entries: list[dict[str, Any]], namer: Namer) -> int:
    """Returns how many there were."""
    for entry in entries:
        namer.claim(entry["name"])
    nameless = sum(not entry["name"] for entry in entries)
    for entry in entries:
        gender = entry.pop("gender", "")
        entry["name"] = entry["name"] or namer.fresh(gender)
    return nameless
